#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Keeps the awareness of many viewers of many targets.</summary>
    public sealed class Senses : NativeObject
    {
        private SurefootViewer[] rawViewers = Array.Empty<SurefootViewer>();
        private SurefootTarget[] rawTargets = Array.Empty<SurefootTarget>();
        private Vec3[] offsets = Array.Empty<Vec3>();
        private SurefootSightEvent[] events = Array.Empty<SurefootSightEvent>();

        /// <summary>Senses that know nothing yet.</summary>
        public Senses() : base(Native.senses_new()) { }

        /// <summary>Tests at most this many lines a tick, but always one pair's. Null, the default, is no limit.</summary>
        public void SetBudget(uint? lines) => Native.senses_set_budget(this, lines ?? uint.MaxValue);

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
                rawViewers[index] = viewers[index].Raw;
            }
            Native.Grow(ref rawTargets, targets.Length);
            var used = 0;
            for (var index = 0; index < targets.Length; index++)
            {
                var points = targets[index].Points.Span;
                Native.Grow(ref offsets, used + points.Length);
                points.CopyTo(offsets.AsSpan(used));
                rawTargets[index] = targets[index].Raw(used);
                used += points.Length;
            }
            Native.senses_update(this, world, rawViewers.AsSpan(0, viewers.Length), rawTargets.AsSpan(0, targets.Length), offsets.AsSpan(0, used), dt);
            // While the span is in use, so are the sights and axes in it: the collector must not free them before here.
            GC.KeepAlive(viewers.IsEmpty ? null : viewers[0].Sight);
            return MemoryMarshal.Cast<SurefootSightEvent, SightEvent>(Native.senses_events(this, ref events));
        }

        /// <summary>
        /// Tells a viewer of a noise that a target made. It is remembered, and awareness rises by
        /// <paramref name="amount"/>, from 0 to 1.
        /// </summary>
        public void Hear(ulong viewer, ulong target, Vec3 position, float amount) => Native.senses_hear(this, viewer, target, position, amount);

        /// <summary>What a viewer knows of a target, which may be nothing.</summary>
        public Awareness Awareness(ulong viewer, ulong target) => new Awareness(Native.senses_awareness(this, viewer, target));

        /// <summary>All that the senses carry from tick to tick, in a new array.</summary>
        public byte[] Save() => Native.senses_save(this);

        /// <summary>Writes their state, and returns the number of bytes.</summary>
        public int Save(Span<byte> buffer) => (int)Native.senses_save(this, buffer);

        /// <summary>Goes back to a saved state.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Native.senses_restore(this, bytes);
    }

    /// <summary>What one viewer knows of one target.</summary>
    public readonly struct Awareness
    {
        private readonly SurefootAwareness raw;

        internal Awareness(SurefootAwareness raw) => this.raw = raw;

        /// <summary>From 0 for unaware to 1 for sure.</summary>
        public float Level => raw.level;

        /// <summary>The last look showed it.</summary>
        public bool IsInSight => raw.is_in_sight != 0;

        /// <summary>It has been noticed, and not lost since.</summary>
        public bool IsNoticed => raw.is_noticed != 0;

        /// <summary>Where it was last seen or heard, while that is remembered.</summary>
        public Vec3? LastKnown => Native.Read(raw.last_known, raw.has_last_known);

        /// <summary>How many seconds ago that was.</summary>
        public float? Age => Native.Read(raw.age, raw.has_last_known);
    }
}
