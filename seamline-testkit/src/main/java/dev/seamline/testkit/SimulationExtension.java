package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Runs a {@link SimulatedTest}. */
final class SimulationExtension implements TestTemplateInvocationContextProvider {
    private static final String SEED_PROPERTY = "seamline.seed";

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return context.getRequiredTestMethod().isAnnotationPresent(SimulatedTest.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        int seeds = requireNonNull(context.getRequiredTestMethod().getAnnotation(SimulatedTest.class))
                .seeds();
        return context.getConfigurationParameter(SEED_PROPERTY)
                .map(seed -> LongStream.of(Long.parseLong(seed.strip())))
                .orElseGet(() -> LongStream.rangeClosed(1, seeds))
                .mapToObj(seed -> new Run(new Simulation(seed)));
    }

    private record Run(Simulation simulation)
            implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {

        @Override
        public String getDisplayName(int invocationIndex) {
            return "seed " + simulation.seed();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Simulation.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return simulation;
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<@Nullable Void> invocation,
                ReflectiveInvocationContext<Method> call,
                ExtensionContext context)
                throws Throwable {
            try {
                invocation.proceed();
                simulation.verify();
            } catch (AssertionError e) {
                throw new AssertionError(
                        e.getMessage() + System.lineSeparator() + "Replay: ./mvnw test -Dtest='"
                                + context.getRequiredTestClass().getSimpleName() + '#'
                                + call.getExecutable().getName() + "' -D" + SEED_PROPERTY + '=' + simulation.seed(),
                        e);
            }
        }
    }
}
