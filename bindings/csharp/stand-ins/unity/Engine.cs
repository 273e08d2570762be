// What the package uses of UnityEngine, after its scripting reference. Transforms here are in world space, whatever their parents.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Surefoot;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct LayerMask
    {
        public int value { get; set; }
        public static implicit operator LayerMask(int bits) => new() { value = bits };
    }

    // The engine has these names too, which the package must not confuse with its own.
    public struct Pose { }
    public struct Bounds { }

    public class Object
    {
        public string name { get; set; } = "";
    }

    public class GameObject : Object
    {
        internal static readonly List<Component> all = new();
        public GameObject() => transform = AddComponent<Transform>();
        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => true;

        public T AddComponent<T>() where T : Component, new()
        {
            all.Add(new T { gameObject = this });
            return (T)all[^1];
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; } = null!;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => GameObject.all.Where(one => one.gameObject == gameObject).OfType<T>().FirstOrDefault()!;
        public T GetComponentInParent<T>(bool includeInactive) => GameObject.all.Where(one => transform.IsChildOf(one.transform)).OfType<T>().FirstOrDefault()!;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => GameObject.all.Where(one => one.transform.IsChildOf(transform)).OfType<T>().ToArray();
        public void SendMessage(string method) => GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
    }

    public class Transform : Component
    {
        public Transform? parent { get; set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quat.Identity;
        public Vector3 lossyScale { get; set; } = new(1, 1, 1);
        public Vector3 forward => (Quat)rotation * Vec3.UnitZ;
        public bool IsChildOf(Transform other) => this == other || (parent?.IsChildOf(other) ?? false);
        public Vector3 TransformPoint(Vector3 local) =>
            new Surefoot.Pose(position, rotation).TransformPoint((local.x * lossyScale.x, local.y * lossyScale.y, local.z * lossyScale.z));
    }

    public class MonoBehaviour : Component
    {
        public bool enabled { get; set; } = true;
        public bool isActiveAndEnabled => enabled;
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
    }

    public class BoxCollider : Collider
    {
        public Vector3 center, size = new(1, 1, 1);
    }

    public class SphereCollider : Collider
    {
        public Vector3 center;
        public float radius = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center;
        public float radius = 0.5f, height = 2;
        public int direction = 1;
    }

    public class MeshCollider : Collider
    {
        public Mesh? sharedMesh;
        public bool convex;
    }

    public class TerrainCollider : Collider
    {
        public TerrainData? terrainData;
    }

    public class Mesh : Object
    {
        public bool isReadable = true;
        public Vector3[] vertices = Array.Empty<Vector3>();
        public int[] triangles = Array.Empty<int>();
    }

    public class TerrainData : Object
    {
        public int heightmapResolution => 2;
        public Vector3 heightmapScale => new(4, 8, 2);

        /// <summary>By z, and then by x: it rises along x.</summary>
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => new float[,] { { 0, 1 }, { 0, 1 } };
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
        public static double fixedTimeAsDouble => 0;
        public static double timeAsDouble => 0.01;
    }

    public static class Debug
    {
        internal static readonly List<object> errors = new();
        public static void LogError(object message, Object context) => errors.Add(message);
    }

    [AttributeUsage(AttributeTargets.Field)] public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    [AttributeUsage(AttributeTargets.Field)] public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class DisallowMultipleComponent : Attribute { }
    [AttributeUsage(AttributeTargets.Class)] public sealed class RequireComponent : Attribute { public RequireComponent(Type required) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T>
    {
        private Action<T>? listeners;
        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}
