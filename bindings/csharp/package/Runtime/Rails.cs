#nullable enable
using System;

namespace Surefoot
{
    /// <summary>Whether a rail is a loop.</summary>
    public enum Ends
    {
        /// <summary>Two ends; distances past them stop there.</summary>
        Open,

        /// <summary>A loop; distances wrap round.</summary>
        Closed,
    }

    public sealed partial class Rail
    {
        private Rail(uint kind, ReadOnlySpan<Vec3> points, Ends ends, Axes? axes)
            : base(Native.rail_new(kind, points, (uint)ends, axes ?? Axes.YUp)) { }

        /// <summary>Straight pieces from point to point. Its rotations are for these axes, or for <see cref="Axes.YUp"/>.</summary>
        public static Rail Polyline(ReadOnlySpan<Vec3> points, Ends ends, Axes? axes = null) => new Rail(Native.RAIL_POLYLINE, points, ends, axes);

        /// <summary>A smooth curve through the points. Its rotations are for these axes, or for <see cref="Axes.YUp"/>.</summary>
        public static Rail Smooth(ReadOnlySpan<Vec3> points, Ends ends, Axes? axes = null) => new Rail(Native.RAIL_SMOOTH, points, ends, axes);

        /// <summary>
        /// Cubic curves: a start, then two handles and an end for each. Its rotations are for these axes, or for
        /// <see cref="Axes.YUp"/>.
        /// </summary>
        public static Rail Bezier(ReadOnlySpan<Vec3> points, Ends ends, Axes? axes = null) => new Rail(Native.RAIL_BEZIER, points, ends, axes);

        /// <summary>The rotation that takes forward along the rail at this distance.</summary>
        public Quat Rotation(float along) => Native.rail_rotation(this, along);
    }

    public sealed partial class Rail2
    {
        private Rail2(uint kind, ReadOnlySpan<Vec2> points, Ends ends) : base(Native.rail2_new(kind, points, (uint)ends)) { }

        /// <summary>Straight pieces from point to point.</summary>
        public static Rail2 Polyline(ReadOnlySpan<Vec2> points, Ends ends) => new Rail2(Native.RAIL_POLYLINE, points, ends);

        /// <summary>A smooth curve through the points.</summary>
        public static Rail2 Smooth(ReadOnlySpan<Vec2> points, Ends ends) => new Rail2(Native.RAIL_SMOOTH, points, ends);

        /// <summary>Cubic curves: a start, then two handles and an end for each.</summary>
        public static Rail2 Bezier(ReadOnlySpan<Vec2> points, Ends ends) => new Rail2(Native.RAIL_BEZIER, points, ends);

        /// <summary>The rotation that takes +x along the rail at this distance, in degrees from +x toward +y.</summary>
        public float Rotation(float along) => Native.rail2_rotation(this, along);
    }

    /// <summary>Where something is on a rail, in 3D or 2D.</summary>
    public sealed class Progress : NativeObject
    {
        /// <summary>At this distance from the start.</summary>
        public Progress(float along = 0) : base(Native.progress_new(along)) { }

        /// <summary>Its distance from the start.</summary>
        public float Along => Native.progress_along(this);

        /// <summary>Its state, in a new array.</summary>
        public byte[] Save() => Native.progress_save(this);

        /// <summary>Writes its state, and returns the number of bytes.</summary>
        public int Save(Span<byte> buffer) => (int)Native.progress_save(this, buffer);

        /// <summary>Goes back to a saved state.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Native.progress_restore(this, bytes);
    }

    /// <summary>How to follow a target along a rail. By default: at once, to the nearest point of the whole rail.</summary>
    public struct Follower
    {
        private SurefootFollower raw;

        /// <summary>The top speed along the rail, in lengths a second. Null is no limit.</summary>
        public float? Speed { readonly get => Native.Read(raw.speed, raw.has_speed); set => (raw.speed, raw.has_speed) = Native.Write(value); }

        /// <summary>It keeps to its branch at hairpins and crossings.</summary>
        public bool KeepBranch { readonly get => raw.keep_branch != 0; set => raw.keep_branch = Native.Flag(value); }

        /// <summary>It holds its last position while the target is past an end.</summary>
        public bool HoldPastEnds { readonly get => raw.hold_past_ends != 0; set => raw.hold_past_ends = Native.Flag(value); }

        /// <summary>
        /// Moves <paramref name="progress"/> for <paramref name="dt"/> seconds toward the point nearest to the target.
        /// </summary>
        public readonly RailPoint Step(Rail rail, Progress progress, Vec3 target, float dt) =>
            new RailPoint(Native.follower_step(raw, rail, progress, target, dt));

        /// <summary>The same in 2D.</summary>
        public readonly RailPoint2 Step(Rail2 rail, Progress progress, Vec2 target, float dt) =>
            new RailPoint2(Native.follower_step2(raw, rail, progress, target, dt));
    }

    /// <summary>The hand that a wall follower keeps to the wall.</summary>
    public enum Side
    {
        /// <summary>Whichever takes the smaller turn at the first wall.</summary>
        Nearer = Native.SIDE_NEARER,

        /// <summary>The wall is kept on the left.</summary>
        Left = Native.SIDE_LEFT,

        /// <summary>The wall is kept on the right.</summary>
        Right = Native.SIDE_RIGHT,
    }
}
