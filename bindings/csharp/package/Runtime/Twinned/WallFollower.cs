#nullable enable
using System;

namespace Surefoot
{
    /// <summary>Walks ahead until it meets a wall, then runs along it. In 2D from the side, it turns back at walls.</summary>
    public sealed class WallFollower
    {
        private SurefootWallFollower raw;

        /// <summary>At this speed, in lengths a second.</summary>
        public WallFollower(float speed) => raw.speed = speed;

        /// <summary>Lengths a second.</summary>
        public float Speed { get => raw.speed; set => raw.speed = value; }

        /// <summary>The axes that tell left from right. In Unity's 3D, set them, or the two are swapped.</summary>
        public Axes Axes { get; set; } = Axes.YUp;

        /// <summary>The gap between the wall and the body, up to 12 radii. Null is three quarters of the radius.</summary>
        public float? Distance
        {
            get => Native.Read(raw.distance, raw.has_distance);
            set => (raw.distance, raw.has_distance) = Native.Write(value);
        }

        /// <summary>How quickly it turns, per second. If null, it grows with the speed.</summary>
        public float? TurnRate
        {
            get => Native.Read(raw.turn_rate, raw.has_turn_rate);
            set => (raw.turn_rate, raw.has_turn_rate) = Native.Write(value);
        }

        /// <summary>
        /// Updates <paramref name="state"/>, and gives the wish for the character's next step of <paramref name="dt"/>
        /// seconds, alone or in a crowd. It feels for walls with trial steps, which leave the character as it was but clear
        /// its bumps.
        /// </summary>
        public Wish Wish(ref WallState state, World world, Character character, float dt)
        {
            var follower = raw;
            follower.axes = NativeObject.HandleOf(this.Axes, nameof(this.Axes));
            var wish = Native.wall_follower_wish(follower, ref state.raw, world, character, dt);
            GC.KeepAlive(this);
            return new Wish { raw = wish };
        }
    }

    /// <summary>All that a wall follower carries from one tick to the next.</summary>
    public struct WallState : IEquatable<WallState>
    {
        internal SurefootWallState raw;

        /// <summary>It sets off along <paramref name="facing"/>, to look for a wall.</summary>
        public WallState(Vec3 facing, Side side) => raw = new SurefootWallState { facing = facing, side = (uint)side };

        /// <summary>Where it faces and walks.</summary>
        public Vec3 Facing { readonly get => raw.facing; set => raw.facing = value; }

        /// <summary>The hand that it keeps to the wall.</summary>
        public Side Side { readonly get => (Side)raw.side; set => raw.side = (uint)value; }

        /// <summary>The level unit normal of the wall that it follows. Null while it looks for one.</summary>
        public Vec3? Wall { readonly get => raw.wall != default ? raw.wall : (Vec3?)null; set => raw.wall = value.GetValueOrDefault(); }

        /// <summary>The state, in a new array.</summary>
        public readonly byte[] Save() => Native.wall_state_save(raw);

        /// <summary>Writes the state, and returns the number of bytes.</summary>
        public readonly int Save(Span<byte> buffer) => (int)Native.wall_state_save(raw, buffer);

        /// <summary>Goes back to a saved state.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Native.wall_state_restore(ref raw, bytes);

        /// <summary>Whether they are the same in every way.</summary>
        public static bool operator ==(WallState a, WallState b) => a.Equals(b);

        /// <summary>Whether they differ in any way.</summary>
        public static bool operator !=(WallState a, WallState b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(WallState other) => Values.Equals(other.Values);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is WallState other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Values.GetHashCode();

        /// <summary>All but the size, which calls set in place.</summary>
        private readonly (uint, Vec3, Vec3) Values => (raw.side, raw.facing, raw.wall);
    }
}
