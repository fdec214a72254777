package dev.seamline.core.engine.scene;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Terrain;
import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.protocol.Body;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpatialIndexTest {
    private final SpatialIndex index = new SpatialIndex(new WorldSpec.Space("", 300, 200, Terrain.OPEN), 40);

    @Test
    void aSearchFindsWhatMeasuringEveryBodyWouldAsTheCrowdGrowsAndShrinks() {
        SplittableRandom random = new SplittableRandom(1);
        for (int crowd : new int[] {0, 1, 300, 20}) {
            Track[] tracks = IntStream.range(0, crowd)
                    .mapToObj(number -> anywhere(number, random))
                    .toArray(Track[]::new);
            sort(tracks);
            for (int round = 0; round < 50; round++) {
                Track center = anywhere(-1, random);
                Body at = center.body();
                double radius = random.nextDouble(150);
                List<Track> near = Stream.of(tracks)
                        .filter(track -> track.position().distanceTo(center.position()) <= radius)
                        .toList();

                assertThat(found(index.search(at.x(), at.y(), at.z(), radius)))
                        .containsExactlyInAnyOrderElementsOf(near);
                assertThat(found(index.filter(tracks, at, radius))).isEqualTo(near);
            }
        }
    }

    @Test
    void restingBodiesAreFoundBesideMovingOnesAsTheyComeAndGo() {
        SplittableRandom random = new SplittableRandom(2);
        List<Track> resting = new ArrayList<>();
        for (int round = 0; round < 400; round++) {
            for (int i = 0; i < 3; i++) {
                resting.add(anywhere(3 * round + i, random));
                index.resting.add(resting.get(resting.size() - 1));
            }
            Track gone = resting.remove(random.nextInt(resting.size()));
            index.resting.remove(requireNonNull(gone.entry));
            Track moving = anywhere(-2, random);
            sort(moving);
            Track center = anywhere(-1, random);
            Body at = center.body();
            double radius = random.nextDouble(100);
            Track[] all = Stream.concat(resting.stream(), Stream.of(moving)).toArray(Track[]::new);
            List<Track> near = Stream.of(all)
                    .filter(track -> track.position().distanceTo(center.position()) <= radius)
                    .toList();

            assertThat(found(index.search(at.x(), at.y(), at.z(), radius))).containsExactlyInAnyOrderElementsOf(near);
            assertThat(found(index.filter(all, at, radius))).isEqualTo(near);
            assertThat(index.slotOf(gone)).isEqualTo(-1);
        }
    }

    @Test
    void aBodyExactlyAtTheRadiusIsFound() {
        Track onTheRim = track(1, 3, 4, 0);
        sort(onTheRim, track(2, 3, 4, 1));

        assertThat(found(index.search(0, 0, 0, 5))).containsExactly(onTheRim);
    }

    @Test
    void aBodyThatLeftIsNotTakenForTheOneInItsSlot() {
        Track left = track(1, 5, 5, 0);
        Track came = track(2, 5, 5, 0);
        sort(left);
        sort(came);

        assertThat(index.slotOf(left)).isEqualTo(-1);
        assertThat(found(index.filter(new Track[] {left, came}, came.body(), 1)))
                .containsExactly(came);
    }

    private void sort(Track... tracks) {
        Stream.of(tracks).forEach(index::add);
        index.sort();
    }

    private List<Track> found(int count) {
        return Arrays.stream(index.found(), 0, count).mapToObj(index::track).toList();
    }

    /** Some are outside the space. */
    private static Track anywhere(int number, SplittableRandom random) {
        return track(number, random.nextInt(-30, 330), random.nextInt(-30, 230), random.nextInt(20));
    }

    private static Track track(int number, int x, int y, int z) {
        EntityId id = EntityId.of("wolf", Integer.toString(number));
        Body body = new Body(id.text(), 1, Body.centi(x), Body.centi(y), Body.centi(z), 0, 0, 0, 0, "");
        return new Track(id, null, 2, new PeerMessage.Ghost(1, "", body, false));
    }
}
