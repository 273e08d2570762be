#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Axes
    {
        /// <summary>Axes of either handedness, from three directions that are square to each other.</summary>
        public Axes(Vec3 up, Vec3 forward, Vec3 right) : this(Native.axes_new(up, forward, right), false) { }

        /// <summary>Up +Y, forward -Z, right +X: Godot, Bevy and three.js.</summary>
        public static Axes YUp { get; } = new Axes(Native.AXES_Y_UP, true);

        /// <summary>Up +Y, forward +Z, right +X.</summary>
        public static Axes Unity { get; } = new Axes(Native.AXES_UNITY, true);

        /// <summary>Up +Z, forward +X, right +Y.</summary>
        public static Axes Unreal { get; } = new Axes(Native.AXES_UNREAL, true);

        /// <summary>Up +Y, forward +Z, right -X.</summary>
        public static Axes Gltf { get; } = new Axes(Native.AXES_GLTF, true);

        /// <summary>Up +Z, forward +Y, right +X.</summary>
        public static Axes Blender { get; } = new Axes(Native.AXES_BLENDER, true);

        /// <summary>Degrees that <paramref name="vector"/> points above the level, -90 to 90. Null if it is zero.</summary>
        public float? Elevation(Vec3 vector) => Native.Degrees(Native.axes_elevation(this, vector));

        /// <summary>The rotation that takes forward to <paramref name="direction"/>, without roll.</summary>
        public Quat LookRotation(Vec3 direction) => Native.axes_look_rotation(this, direction);

        /// <summary>
        /// The rotation that takes up to the ground's <paramref name="normal"/>, and forward to <paramref name="facing"/>
        /// along the slope.
        /// </summary>
        public Quat SlopeRotation(Vec3 facing, Vec3 normal) => Native.axes_slope_rotation(this, facing, normal);
    }

    public sealed partial class Axes2
    {
        /// <summary>x to the right and y up the screen, as in Unity. An unturned character faces +x.</summary>
        public static Axes2 YUp { get; } = new Axes2(Native.AXES2_Y_UP, true);

        /// <summary>x to the right and y down the screen: Godot, and most tile maps.</summary>
        public static Axes2 Screen { get; } = new Axes2(Native.AXES2_SCREEN, true);

        /// <summary>The direction of travel in a side view: forward 0 or backward 180. Null if either has no level part.</summary>
        public float? SideViewDirection(Vec2 velocity, Vec2 facing) => Native.Degrees(Native.axes2_side_view_direction(this, velocity, facing));

        /// <summary>The rotation that takes forward to <paramref name="direction"/>, in degrees from +x toward +y.</summary>
        public float LookRotation(Vec2 direction) => Native.axes2_look_rotation(this, direction);

        /// <summary>The rotation that takes up to the ground's <paramref name="normal"/>, in degrees from +x toward +y.</summary>
        public float SlopeRotation(Vec2 normal) => Native.axes2_slope_rotation(this, normal);
    }

    /// <summary>Where a target is, as a character sees it, in lengths. A distance that is only rounding is exactly 0.</summary>
    public readonly struct Placement
    {
        private readonly SurefootPlacement raw;

        internal Placement(SurefootPlacement raw) => this.raw = raw;

        /// <summary>Negative behind.</summary>
        public float Ahead => raw.ahead;

        /// <summary>Negative to the left.</summary>
        public float Right => raw.right;

        /// <summary>Negative below.</summary>
        public float Above => raw.above;
    }

    /// <summary>Angles in degrees, which turn the short way round.</summary>
    public static class Angle
    {
        /// <summary>The turn from one angle to another; +180 if they are opposite.</summary>
        public static float ShortestTurn(float from, float to) => Native.angle_shortest_turn(from, to);

        /// <summary>The angle after turning for <paramref name="dt"/> seconds at <paramref name="speed"/> degrees a second.</summary>
        public static float TurnToward(float current, float target, float speed, float dt) => Native.angle_turn_toward(current, target, speed, dt);

        /// <summary>
        /// The angle after easing for <paramref name="dt"/> seconds at <paramref name="rate"/> a second, the same at every
        /// frame rate.
        /// </summary>
        public static float SmoothToward(float current, float target, float rate, float dt) => Native.angle_smooth_toward(current, target, rate, dt);
    }

    /// <summary>
    /// Equal sectors of the circle, to pick a sprite or a clip by. Sector 0 is centred on forward, and they count to
    /// the right.
    /// </summary>
    public struct Sectors
    {
        private readonly uint count;

        /// <summary>So many sectors, 1 or more.</summary>
        public Sectors(int count) : this() => this.count = (uint)Math.Max(count, 0);

        /// <summary>For how many degrees past its border the last answer still holds; 0 by default.</summary>
        public float Margin { get; set; }

        /// <summary>The sector that holds a direction in degrees.</summary>
        public readonly int Pick(float direction, int? last = null) => (int)Native.sectors_pick(count, Margin, direction, (uint?)last ?? Native.NO_INDEX);

        /// <summary>The direction of a sector's middle, in degrees.</summary>
        public readonly float Centre(int sector) => Native.sectors_centre(count, (uint)sector);
    }
}
