#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Character
    {
        internal Crowd? crowd;
        private Motor? motor;
        private Agent? agent;
        private Bump[] bumps = Array.Empty<Bump>();

        /// <summary>Its motor, which rests until it is used.</summary>
        public Motor Motor => motor ??= new Motor(this);

        /// <summary>What it is to do when its crowd travels. Only a character of a crowd can use it.</summary>
        public Agent Agent => agent ??= new Agent(this);

        /// <summary>Its direction against gravity. It may be set at every step, to any length but zero.</summary>
        public Vec3 Up { get => Native.character_up(this); set => Native.character_set_up(this, value); }

        /// <summary>What it ran into or landed on in its last step. The next call overwrites the span.</summary>
        public ReadOnlySpan<Bump> Bumps() => Native.character_bumps(this, ref bumps);

        /// <summary>Its position with all its digits, which matter far from the origin. In 2D the third is 0.</summary>
        public unsafe (double X, double Y, double Z) PositionF64()
        {
            var all = stackalloc double[3];
            Native.Check(Native.surefoot_character_position_f64(HandleOf(this, "character"), all));
            GC.KeepAlive(this);
            return (all[0], all[1], all[2]);
        }

        private protected override void Free()
        {
            var index = crowd?.IndexOf(this) ?? 0;
            base.Free();
            crowd?.FillGap(index);
        }
    }

    public partial struct Wish
    {
        /// <summary>Stay exactly where it was put: a remote player in a crowd.</summary>
        public static Wish Placed => Of(WishKind.Placed, default);

        /// <summary>Walk, or steer in the air. The part along up is ignored.</summary>
        public static Wish Walk(Vec3 velocity) => Of(WishKind.Walk, velocity);

        /// <summary>
        /// As walking, but the part along up replaces the speed of rising or falling: a spring, a dash, a double jump.
        /// </summary>
        public static Wish Launch(Vec3 velocity) => Of(WishKind.Launch, velocity);

        /// <summary>Move in any direction with no gravity: ladders, swimming, flying.</summary>
        public static Wish Free(Vec3 velocity) => Of(WishKind.Free, velocity);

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

        /// <summary>This wish, and in a free or top-down move also to stay with a part, as a climber does with a ladder on a ship.</summary>
        public readonly Wish Hold(PartId part)
        {
            var wish = this;
            wish.raw.hold = part.bits;
            return wish;
        }

        private static Wish Of(WishKind kind, Vec3 velocity) => new Wish { Kind = kind, Velocity = velocity };
    }
}
