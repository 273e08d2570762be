#nullable enable

namespace Surefoot
{
    /// <summary>
    /// An engine's names for its directions. Angles are degrees, positive to the right whatever the handedness, and
    /// directions may have any length. They are level in 3D, and on the screen in 2D. Disposing of a named set does
    /// nothing.
    /// </summary>
    public sealed partial class Axes : NativeObject
    {
        private readonly bool isNamed;

        private Axes(ulong handle, bool isNamed) : base(handle) => this.isNamed = isNamed;

        /// <summary>The direction against gravity.</summary>
        public Vec3 Up => Native.axes_up(this);

        /// <summary>The direction that an unturned character faces.</summary>
        public Vec3 Forward => Native.axes_forward(this);

        /// <summary>New axes: these, tilted the shortest way to another up.</summary>
        public Axes WithUp(Vec3 up) => new Axes(Native.axes_with_up(this, up), false);

        /// <summary>
        /// The direction of <paramref name="velocity"/> against <paramref name="facing"/>, seen from above: forward 0,
        /// right 90, left -90, backward 180. Null for standing still.
        /// </summary>
        public float? Direction(Vec3 velocity, Vec3 facing) => Native.Degrees(Native.axes_direction(this, velocity, facing));

        /// <summary>The direction of a vector against forward. Null if it has none.</summary>
        public float? Heading(Vec3 vector) => Native.Degrees(Native.axes_heading(this, vector));

        /// <summary>The unit vector with this heading.</summary>
        public Vec3 Facing(float heading) => Native.axes_facing(this, heading);

        /// <summary>The unit vector to the right of a facing.</summary>
        public Vec3 RightOf(Vec3 facing) => Native.axes_right_of(this, facing);

        /// <summary>Where <paramref name="target"/> is for a character at <paramref name="position"/>.</summary>
        public Placement Locate(Vec3 position, Vec3 facing, Vec3 target) => new Placement(Native.axes_locate(this, position, facing, target));

        /// <summary>Which way the shorter turn goes, seen from above: 1 clockwise, -1 counter-clockwise, 0 in line.</summary>
        public int Winding(Vec3 from, Vec3 to) => Native.axes_winding(this, from, to);

        /// <summary>The vector, turned to the right.</summary>
        public Vec3 Turn(Vec3 vector, float degrees) => Native.axes_turn(this, vector, degrees);

        /// <summary>
        /// The unit facing after turning for <paramref name="dt"/> seconds at <paramref name="speed"/> degrees a second.
        /// </summary>
        public Vec3 TurnToward(Vec3 facing, Vec3 wanted, float speed, float dt) => Native.axes_turn_toward(this, facing, wanted, speed, dt);

        /// <summary>The unit facing after easing for <paramref name="dt"/> seconds at <paramref name="rate"/> a second.</summary>
        public Vec3 SmoothToward(Vec3 facing, Vec3 wanted, float rate, float dt) => Native.axes_smooth_toward(this, facing, wanted, rate, dt);

        /// <summary>
        /// Whether a target at <paramref name="offset"/> from the eye is in a field of view along
        /// <paramref name="facing"/>, at any distance.
        /// </summary>
        public bool ViewConeContains(Fov fov, Vec3 facing, Vec3 offset) => Native.axes_view_cone_contains(this, fov.raw, facing, offset) != 0;

        private protected override void Free()
        {
            if (!isNamed)
            {
                base.Free();
            }
        }
    }
}
