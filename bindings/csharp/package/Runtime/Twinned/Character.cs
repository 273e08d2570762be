#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>An upright capsule (in 2D, also a box) that walks, placed by its feet.</summary>
    public sealed class Character : NativeObject
    {
        private readonly Crowd? crowd;
        private SurefootBump[] bumps = Array.Empty<SurefootBump>();

        /// <summary>A character of no crowd, at rest, with +y as up. If it overlaps something, its first step gets it out.</summary>
        public Character(Config config, Vec3 position) : this(Native.character_new(Native.NotNull(config, nameof(config)).raw, position), null) { }

        internal Character(ulong handle, Crowd? crowd) : base(handle)
        {
            this.crowd = crowd;
            this.Motor = new Motor(this);
        }

        /// <summary>Its motor, which rests until it is used.</summary>
        public Motor Motor { get; }

        /// <summary>Where its feet are; for a top-down body, its centre.</summary>
        public Vec3 Position => Native.character_position(this);

        /// <summary>Its direction against gravity. It may be set at every step, to any length but zero.</summary>
        public Vec3 Up { get => Native.character_up(this); set => Native.character_set_up(this, value); }

        /// <summary>Whether it stood on something, or was wedged, at the end of its last step.</summary>
        public bool IsGrounded => Native.character_is_grounded(this) != 0;

        /// <summary>Its speed along up, in lengths per second; 0 on the ground.</summary>
        public float VerticalSpeed => Native.character_vertical_speed(this);

        /// <summary>Its height now, which is not yet the one last asked for while there is no room.</summary>
        public float Height => Native.character_height(this);

        /// <summary>Moves it on by <paramref name="dt"/> seconds. If that is zero, negative or not finite, nothing changes.</summary>
        public Report Step(World world, Wish wish, float dt) => new Report(Native.character_step(this, world, wish.raw, dt));

        /// <summary>What it ran into or landed on in its last step. The next call overwrites the span.</summary>
        public ReadOnlySpan<Bump> Bumps() => MemoryMarshal.Cast<SurefootBump, Bump>(Native.character_bumps(this, ref bumps));

        /// <summary>Puts it somewhere else, at rest.</summary>
        public void Teleport(Vec3 position) => Native.character_teleport(this, position);

        /// <summary>Asks for another height, to crouch or stand. It is taken at the first step at which there is room.</summary>
        public void SetHeight(float height) => Native.character_set_height(this, height);

        /// <summary>Changes its settings at once, its size included.</summary>
        public void SetConfig(Config config) => Native.character_set_config(this, Native.NotNull(config, nameof(config)).raw);

        /// <summary>A hash of its state that is the same on every machine, to compare runs by.</summary>
        public ulong Hash() => Native.character_hash(this);

        /// <summary>All that it carries from step to step, without its settings and its motor, in a new array.</summary>
        public byte[] Save() => Native.character_save(this);

        /// <summary>Writes its state, and returns the number of bytes.</summary>
        public int Save(Span<byte> buffer) => (int)Native.character_save(this, buffer);

        /// <summary>
        /// Goes back to a saved state. With the same settings, world and wishes, it then takes the same steps to the bit.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Native.character_restore(this, bytes);

        private protected override void Free()
        {
            var index = crowd?.IndexOf(this) ?? 0;
            base.Free();
            crowd?.FillGap(index);
        }
    }

    /// <summary>What a character wants to do in one step. The default stands still. Velocities are in lengths per second.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Wish : IEquatable<Wish>
    {
        internal SurefootWish raw;

        /// <summary>Stay exactly where it was put: a remote player in a crowd.</summary>
        public static Wish Placed => Of(Native.WISH_PLACED, default);

        /// <summary>Walk, or steer in the air. The part along up is ignored.</summary>
        public static Wish Walk(Vec3 velocity) => Of(Native.WISH_WALK, velocity);

        /// <summary>
        /// As walking, but the part along up replaces the speed of rising or falling: a spring, a dash, a double jump.
        /// </summary>
        public static Wish Launch(Vec3 velocity) => Of(Native.WISH_LAUNCH, velocity);

        /// <summary>Move in any direction with no gravity: ladders, swimming, flying.</summary>
        public static Wish Free(Vec3 velocity) => Of(Native.WISH_FREE, velocity);

        /// <summary>The velocity that it wants.</summary>
        public readonly Vec3 Velocity => raw.velocity;

        /// <summary>This wish, and also a jump at this speed along up if it is grounded.</summary>
        public readonly Wish Jump(float speed)
        {
            var wish = this;
            wish.raw.jump = speed;
            return wish;
        }

        /// <summary>This wish, and also a move by this much however long the step is: root motion.</summary>
        public readonly Wish Displace(Vec3 displacement)
        {
            var wish = this;
            wish.raw.displacement = displacement;
            return wish;
        }

        /// <summary>This wish, and also to fall through the one-way surface that it stands on.</summary>
        public readonly Wish DropThrough(bool drop = true)
        {
            var wish = this;
            wish.raw.drop_through = Native.Flag(drop);
            return wish;
        }

        private static Wish Of(uint kind, Vec3 velocity) => new Wish { raw = { kind = kind, velocity = velocity } };

        /// <summary>Whether they are the same in every way.</summary>
        public static bool operator ==(Wish a, Wish b) => a.Equals(b);

        /// <summary>Whether they differ in any way.</summary>
        public static bool operator !=(Wish a, Wish b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(Wish other) => Values.Equals(other.Values);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Wish other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Values.GetHashCode();

        /// <summary>All but the size, which calls set in place.</summary>
        private readonly (uint, Vec3, Vec3, float, uint) Values => (raw.kind, raw.velocity, raw.displacement, raw.jump, raw.drop_through);
    }
}
