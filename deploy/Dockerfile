# Builds the sample games, from the repository's root: docker build -f deploy/Dockerfile -t seamline-arena .
# For your own game, change the build command, the folder of jars and the main class.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -pl seamline-cli -am -Dquick -Dmaven.test.skip=true package && rm seamline-cli/target/lib/seamline-verify-*.jar

FROM eclipse-temurin:17-jre
COPY --from=build /source/seamline-cli/target/lib /app/lib
USER 10001
ENV SEAMLINE_HOST=0.0.0.0 SEAMLINE_LINK_PORT=7800
EXPOSE 7777 7800
# No shell stands before the JVM, so SIGTERM reaches it and starts the drain.
# Add no option that exits at an OutOfMemoryError: one handler could then end every server. A server whose heap stays full exits by itself.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=50", \
  "-cp", "/app/lib/*", "dev.seamline.examples.arena.Arena"]
