#nullable enable
using System;

namespace Surefoot
{
    /// <summary>One who looks, as it is at this tick.</summary>
    public struct Viewer
    {
        /// <summary>A viewer that watches all teams.</summary>
        public Viewer(ulong id, Sight sight, Eye eye) : this() =>
            (Id, Sight, this.Eye, Watching) = (id, sight, eye, Native.viewer_default().watching);

        /// <summary>The game's own name for it. It never looks at the target with that id.</summary>
        public ulong Id { get; }

        /// <summary>How it sees.</summary>
        public Sight Sight { get; set; }

        /// <summary>Where it looks from, and which way.</summary>
        public Eye Eye { get; set; }

        /// <summary>The teams that it looks for, one bit each.</summary>
        public uint Watching { get; set; }

        internal readonly SurefootViewer raw =>
            new SurefootViewer { id = Id, sight = NativeObject.HandleOf(Sight, nameof(Sight)), eye = this.Eye.raw, watching = Watching };
    }

    /// <summary>One who may be seen, as it is at this tick.</summary>
    public struct Target
    {
        /// <summary>A target of team 1 that is plain to see.</summary>
        public Target(ulong id, Vec3 position) : this()
        {
            var plain = Native.target_default();
            (Id, Position, Teams, Factor) = (id, position, plain.teams, plain.factor);
        }

        /// <summary>The game's own name for it.</summary>
        public ulong Id { get; }

        /// <summary>What viewers remember.</summary>
        public Vec3 Position { get; set; }

        /// <summary>The points to look at, as offsets from its position. With none, the position itself is looked at.</summary>
        public ReadOnlyMemory<Vec3> Points { get; set; }

        /// <summary>The teams that it is in, one bit each.</summary>
        public uint Teams { get; set; }

        /// <summary>A factor on how fast awareness of it grows, for light or crouching. At 0 it cannot be seen.</summary>
        public float Factor { get; set; }

        internal readonly SurefootTarget Raw(int firstPoint) => new SurefootTarget
        {
            id = Id,
            position = Position,
            teams = Teams,
            factor = Factor,
            first_point = (uint)firstPoint,
            point_count = (uint)Points.Length,
        };
    }

    /// <summary>Targets as the library takes them, in arrays that are kept.</summary>
    internal sealed class TargetRows
    {
        private SurefootTarget[] rows = Array.Empty<SurefootTarget>();
        private Vec3[] offsets = Array.Empty<Vec3>();

        internal ReadOnlySpan<SurefootTarget> Flatten(ReadOnlySpan<Target> targets, out ReadOnlySpan<Vec3> allPoints)
        {
            Native.Grow(ref rows, targets.Length);
            var used = 0;
            for (var index = 0; index < targets.Length; index++)
            {
                var points = targets[index].Points.Span;
                Native.Grow(ref offsets, used + points.Length);
                points.CopyTo(offsets.AsSpan(used));
                rows[index] = targets[index].Raw(used);
                used += points.Length;
            }
            allPoints = offsets.AsSpan(0, used);
            return rows.AsSpan(0, targets.Length);
        }
    }
}
