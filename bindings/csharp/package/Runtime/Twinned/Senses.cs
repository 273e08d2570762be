#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Senses
    {
        private SurefootViewer[] rawViewers = Array.Empty<SurefootViewer>();
        private readonly TargetRows rawTargets = new TargetRows();
        private SightEvent[] events = Array.Empty<SightEvent>();

        /// <summary>Tests at most this many lines a tick, but always one pair's. Null, the default, is no limit.</summary>
        public void SetBudget(uint? lines) => Native.senses_set_budget(this, (int?)lines);

        /// <summary>
        /// Lets <paramref name="dt"/> seconds pass, and returns the events in the order of the ids. The next update
        /// overwrites the span. A target that is no longer listed is out of sight; a viewer that is no longer listed
        /// forgets everything.
        /// </summary>
        public ReadOnlySpan<SightEvent> Update(World world, ReadOnlySpan<Viewer> viewers, ReadOnlySpan<Target> targets, float dt)
        {
            Native.Grow(ref rawViewers, viewers.Length);
            for (var index = 0; index < viewers.Length; index++)
            {
                rawViewers[index] = viewers[index].raw;
            }
            Native.senses_update(this, world, rawViewers.AsSpan(0, viewers.Length), rawTargets.Flatten(targets, out var offsets), offsets, dt);
            // While the span is in use, so are the sights and axes in it: the collector must not free them before here.
            GC.KeepAlive(viewers.IsEmpty ? null : viewers[0].Sight);
            return Native.senses_events(this, ref events);
        }
    }

    public readonly partial struct Awareness
    {
        /// <summary>How many seconds ago it was last seen or heard, while that is remembered.</summary>
        public float? Age => Native.Read(raw.age, raw.has_last_known);
    }

    // Sight serves both dimensions, so its twin is more of the same class.
    public sealed partial class Sight
    {
        /// <summary>Every target that is seen, in the order given. With a short range this is what a melee swing hits.</summary>
        public Seen[] AllSeen(World world, Eye eye, ReadOnlySpan<Target> targets) =>
            Native.sight_all_seen(this, world, eye, new TargetRows().Flatten(targets, out var offsets), offsets);

        /// <summary>
        /// The id of the target to lock on to, if any is seen. <paramref name="nearness"/> runs from 0, for the least angle
        /// from the facing, to 1, for the nearest.
        /// </summary>
        public ulong? BestSeen(World world, Eye eye, ReadOnlySpan<Target> targets, float nearness)
        {
            var best = Native.sight_best_seen(this, world, eye, new TargetRows().Flatten(targets, out var offsets), offsets, nearness);
            return best is { } index ? targets[index].Id : (ulong?)null;
        }
    }
}
