#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
#pragma warning disable CA1051 // Fields, as in every engine's vectors.

    /// <summary>A point or direction, in any one unit of length. It is laid out as three floats, as an engine's vector is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>A coordinate.</summary>
        public float X, Y, Z;

        /// <summary>From its coordinates.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>Lets (x, y, z) stand for a vector.</summary>
        public static implicit operator Vec3((float X, float Y, float Z) v) => new Vec3(v.X, v.Y, v.Z);

        /// <summary>Whether all coordinates are equal.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);

        /// <summary>Whether any coordinate differs.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A point or direction in 2D, laid out as two floats.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>A coordinate.</summary>
        public float X, Y;

        /// <summary>From its coordinates.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <summary>Lets (x, y) stand for a vector.</summary>
        public static implicit operator Vec2((float X, float Y) v) => new Vec2(v.X, v.Y);

        /// <summary>Whether both coordinates are equal.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);

        /// <summary>Whether either coordinate differs.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A rotation, as a quaternion of any length but zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Quat
    {
        /// <summary>A component.</summary>
        public float X, Y, Z, W;

        /// <summary>From its components.</summary>
        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);
    }
}
