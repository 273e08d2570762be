#if GODOT
namespace Surefoot
{
    /// <summary>To and from Godot's types, number for number. A double-precision build's are rounded.</summary>
    internal static class GodotVectors
    {
        public static Vec3 ToSurefoot(this Godot.Vector3 v) => new Vec3((float)v.X, (float)v.Y, (float)v.Z);

        public static Godot.Vector3 ToGodot(this Vec3 v) => new Godot.Vector3(v.X, v.Y, v.Z);

        public static Vec2 ToSurefoot(this Godot.Vector2 v) => new Vec2((float)v.X, (float)v.Y);

        public static Godot.Vector2 ToGodot(this Vec2 v) => new Godot.Vector2(v.X, v.Y);

        public static Quat ToSurefoot(this Godot.Quaternion v) => new Quat((float)v.X, (float)v.Y, (float)v.Z, (float)v.W);

        public static Godot.Quaternion ToGodot(this Quat v) => new Godot.Quaternion(v.X, v.Y, v.Z, v.W);
    }
}
#endif
