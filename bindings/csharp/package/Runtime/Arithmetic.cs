#nullable enable

namespace Surefoot
{
    public partial struct Vec3
    {
        /// <summary>All coordinates zero.</summary>
        public static Vec3 Zero => default;

        /// <summary>One unit along x.</summary>
        public static Vec3 UnitX => new Vec3(1, 0, 0);

        /// <summary>One unit along y.</summary>
        public static Vec3 UnitY => new Vec3(0, 1, 0);

        /// <summary>One unit along z.</summary>
        public static Vec3 UnitZ => new Vec3(0, 0, 1);

        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The opposite.</summary>
        public static Vec3 operator -(Vec3 a) => new Vec3(-a.X, -a.Y, -a.Z);

        /// <summary>Scaled.</summary>
        public static Vec3 operator *(Vec3 a, float factor) => new Vec3(a.X * factor, a.Y * factor, a.Z * factor);

        /// <summary>Scaled.</summary>
        public static Vec3 operator *(float factor, Vec3 a) => new Vec3(a.X * factor, a.Y * factor, a.Z * factor);

        /// <summary>Divided.</summary>
        public static Vec3 operator /(Vec3 a, float divisor) => new Vec3(a.X / divisor, a.Y / divisor, a.Z / divisor);
    }

    public partial struct Vec2
    {
        /// <summary>All coordinates zero.</summary>
        public static Vec2 Zero => default;

        /// <summary>One unit along x.</summary>
        public static Vec2 UnitX => new Vec2(1, 0);

        /// <summary>One unit along y.</summary>
        public static Vec2 UnitY => new Vec2(0, 1);

        /// <summary>The sum.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        /// <summary>The difference.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        /// <summary>The opposite.</summary>
        public static Vec2 operator -(Vec2 a) => new Vec2(-a.X, -a.Y);

        /// <summary>Scaled.</summary>
        public static Vec2 operator *(Vec2 a, float factor) => new Vec2(a.X * factor, a.Y * factor);

        /// <summary>Scaled.</summary>
        public static Vec2 operator *(float factor, Vec2 a) => new Vec2(a.X * factor, a.Y * factor);

        /// <summary>Divided.</summary>
        public static Vec2 operator /(Vec2 a, float divisor) => new Vec2(a.X / divisor, a.Y / divisor);
    }

    public partial struct Quat
    {
        /// <summary>The rotation that turns by <paramref name="b"/>, and then by <paramref name="a"/>.</summary>
        public static Quat operator *(Quat a, Quat b) => a.After(b);

        /// <summary>The vector, turned.</summary>
        public static Vec3 operator *(Quat rotation, Vec3 vector) => rotation.Rotate(vector);
    }
}
