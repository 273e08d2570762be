#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Rail
    {
        private Rail(RailKind kind, ReadOnlySpan<Vec3> points, Ends ends, Axes? axes)
            : base(Native.rail_new((uint)kind, points, ends == Ends.Closed, axes ?? Axes.YUp)) { }

        /// <summary>Straight pieces from point to point. Its rotations are for these axes, or for <see cref="Axes.YUp"/>.</summary>
        public static Rail Polyline(ReadOnlySpan<Vec3> points, Ends ends, Axes? axes = null) => new Rail(RailKind.Polyline, points, ends, axes);

        /// <summary>A smooth curve through the points. Its rotations are for these axes, or for <see cref="Axes.YUp"/>.</summary>
        public static Rail Smooth(ReadOnlySpan<Vec3> points, Ends ends, Axes? axes = null) => new Rail(RailKind.Smooth, points, ends, axes);

        /// <summary>
        /// Cubic curves: a start, then two handles and an end for each. Its rotations are for these axes, or for
        /// <see cref="Axes.YUp"/>.
        /// </summary>
        public static Rail Bezier(ReadOnlySpan<Vec3> points, Ends ends, Axes? axes = null) => new Rail(RailKind.Bezier, points, ends, axes);
    }

    public sealed partial class Rail2
    {
        private Rail2(RailKind kind, ReadOnlySpan<Vec2> points, Ends ends) : base(Native.rail2_new((uint)kind, points, ends == Ends.Closed)) { }

        /// <summary>Straight pieces from point to point.</summary>
        public static Rail2 Polyline(ReadOnlySpan<Vec2> points, Ends ends) => new Rail2(RailKind.Polyline, points, ends);

        /// <summary>A smooth curve through the points.</summary>
        public static Rail2 Smooth(ReadOnlySpan<Vec2> points, Ends ends) => new Rail2(RailKind.Smooth, points, ends);

        /// <summary>Cubic curves: a start, then two handles and an end for each.</summary>
        public static Rail2 Bezier(ReadOnlySpan<Vec2> points, Ends ends) => new Rail2(RailKind.Bezier, points, ends);
    }

    public sealed partial class Progress
    {
        /// <summary>At this distance from the start.</summary>
        public Progress(float along = 0) : base(Native.progress_new(along)) { }
    }
}
