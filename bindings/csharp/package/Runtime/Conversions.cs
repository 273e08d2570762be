#nullable enable

namespace Surefoot
{
    public partial struct Vec3
    {
        /// <summary>From .NET's, number for number.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        /// <summary>To .NET's, number for number.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 v) => new System.Numerics.Vector3(v.X, v.Y, v.Z);

#if UNITY_5_3_OR_NEWER
        /// <summary>From Unity's, number for number.</summary>
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);

        /// <summary>To Unity's, number for number.</summary>
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
    }

    public partial struct Vec2
    {
        /// <summary>From .NET's, number for number.</summary>
        public static implicit operator Vec2(System.Numerics.Vector2 v) => new Vec2(v.X, v.Y);

        /// <summary>To .NET's, number for number.</summary>
        public static implicit operator System.Numerics.Vector2(Vec2 v) => new System.Numerics.Vector2(v.X, v.Y);

#if UNITY_5_3_OR_NEWER
        /// <summary>From Unity's, number for number.</summary>
        public static implicit operator Vec2(UnityEngine.Vector2 v) => new Vec2(v.x, v.y);

        /// <summary>To Unity's, number for number.</summary>
        public static implicit operator UnityEngine.Vector2(Vec2 v) => new UnityEngine.Vector2(v.X, v.Y);
#endif
    }

    public partial struct Quat
    {
        /// <summary>From .NET's, number for number.</summary>
        public static implicit operator Quat(System.Numerics.Quaternion v) => new Quat(v.X, v.Y, v.Z, v.W);

        /// <summary>To .NET's, number for number.</summary>
        public static implicit operator System.Numerics.Quaternion(Quat v) => new System.Numerics.Quaternion(v.X, v.Y, v.Z, v.W);

#if UNITY_5_3_OR_NEWER
        /// <summary>From Unity's, number for number.</summary>
        public static implicit operator Quat(UnityEngine.Quaternion v) => new Quat(v.x, v.y, v.z, v.w);

        /// <summary>To Unity's, number for number.</summary>
        public static implicit operator UnityEngine.Quaternion(Quat v) => new UnityEngine.Quaternion(v.X, v.Y, v.Z, v.W);
#endif
    }
}
