#nullable enable
using System;

namespace Surefoot
{
    /// <summary>Walks ahead until it meets a wall, then runs along it. In 2D from the side, it turns back at walls.</summary>
    public sealed class WallFollower
    {
        private SurefootWallFollower settings;

        /// <summary>At this speed, in lengths a second.</summary>
        public WallFollower(float speed) => settings.speed = speed;

        /// <summary>Lengths a second.</summary>
        public float Speed { get => settings.speed; set => settings.speed = value; }

        /// <summary>The axes that tell left from right. In Unity's 3D, set them, or the two are swapped.</summary>
        public Axes Axes { get; set; } = Axes.YUp;

        /// <summary>The gap between the wall and the body, up to 12 radii. Null is three quarters of the radius.</summary>
        public float? Distance
        {
            get => Native.Read(settings.distance, settings.has_distance);
            set => (settings.distance, settings.has_distance) = Native.Write(value);
        }

        /// <summary>How quickly it turns, per second. If null, it grows with the speed.</summary>
        public float? TurnRate
        {
            get => Native.Read(settings.turn_rate, settings.has_turn_rate);
            set => (settings.turn_rate, settings.has_turn_rate) = Native.Write(value);
        }

        /// <summary>
        /// Updates <paramref name="state"/>, and gives the wish for the character's next step of <paramref name="dt"/>
        /// seconds, alone or in a crowd.
        /// </summary>
        public unsafe Wish Wish(ref WallState state, World world, Character character, float dt)
        {
            var (follower, wall, wish) = (settings, state.raw, default(SurefootWish));
            follower.axes = NativeObject.HandleOf(this.Axes, nameof(this.Axes));
            Native.Check(Native.surefoot_wall_follower_wish(
                Native.Sized(&follower), Native.Sized(&wall), NativeObject.HandleOf(world, nameof(world)),
                NativeObject.HandleOf(character, nameof(character)), dt, Native.Sized(&wish)));
            GC.KeepAlive(this);
            GC.KeepAlive(world);
            GC.KeepAlive(character);
            state.raw = wall;
            return new Wish(wish);
        }
    }

    public partial struct WallState
    {
        /// <summary>It sets off along <paramref name="facing"/>, to look for a wall.</summary>
        public WallState(Vec3 facing, Side side) : this() => (Facing, Side) = (facing, side);

        /// <summary>Goes back to a saved state.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => this = Native.wall_state_restore(bytes);
    }
}
