#nullable enable
using System;

namespace Surefoot
{
    public partial struct Fov
    {
        /// <summary>From side to side, 0 to 360, and from top to bottom, 0 to 180. The height does not count in 2D.</summary>
        public Fov(float width, float height) => raw = new SurefootFov { width = width, height = height, has_height = 1 };

        private Fov(float degrees) => raw = new SurefootFov { width = degrees };

        /// <summary>A round cone, 0 to 360 degrees across.</summary>
        public static Fov Round(float degrees) => new Fov(degrees);
    }

    public sealed partial class Zone
    {
        /// <summary>A field of view that reaches <paramref name="range"/> lengths, 0 or more.</summary>
        public Zone(Fov fov, float range) => (raw, Fov, Range) = (Native.zone_default(), fov, range);
    }

    public sealed partial class Sight
    {
        /// <summary>With one or more zones. A point counts in the first that holds it.</summary>
        public static Sight FromZones(params Zone[] zones) =>
            new Sight(Native.sight_from_zones(Array.ConvertAll(Native.NotNull(zones, nameof(zones)), zone => Native.NotNull(zone, nameof(zones)).raw)));

        /// <summary>Looks at a target's points, such as its head, chest and knees.</summary>
        public Look Look(World world, Eye eye, ReadOnlySpan<Vec3> points) => Native.sight_look(this, world, eye, points, false);

        /// <summary>Looks at a target's points in 2D.</summary>
        public Look Look(World2 world, Eye2 eye, ReadOnlySpan<Vec2> points) => Native.sight_look2(this, world, eye, points, false);

        /// <summary>Looks at a target that is in sight already, so the longer ranges for losing sight count.</summary>
        public Look LookAgain(World world, Eye eye, ReadOnlySpan<Vec3> points) => Native.sight_look(this, world, eye, points, true);

        /// <summary>Looks again in 2D.</summary>
        public Look LookAgain(World2 world, Eye2 eye, ReadOnlySpan<Vec2> points) => Native.sight_look2(this, world, eye, points, true);
    }

    /// <summary>Where a viewer looks from, and which way.</summary>
    public struct Eye
    {
        /// <summary>At a position, looking along <paramref name="facing"/>.</summary>
        public Eye(Vec3 position, Vec3 facing) : this() => (Position, Facing) = (position, facing);

        /// <summary>Where it is.</summary>
        public Vec3 Position { get; set; }

        /// <summary>Which way it looks, of any length. It may pitch.</summary>
        public Vec3 Facing { get; set; }

        /// <summary>Which way is up, for views with a height. Null is +y.</summary>
        public Axes? Axes { get; set; }

        internal readonly SurefootEye raw =>
            new SurefootEye { position = Position, facing = Facing, axes = Axes is null ? 0 : NativeObject.HandleOf(Axes, nameof(Axes)) };
    }

    /// <summary>Where a viewer looks from, and which way, in 2D.</summary>
    public struct Eye2
    {
        /// <summary>At a position, looking along <paramref name="facing"/>.</summary>
        public Eye2(Vec2 position, Vec2 facing) : this() => (Position, Facing) = (position, facing);

        /// <summary>Where it is.</summary>
        public Vec2 Position { get; set; }

        /// <summary>Which way it looks, of any length.</summary>
        public Vec2 Facing { get; set; }

        internal readonly SurefootEye2 raw => new SurefootEye2 { position = Position, facing = Facing };
    }
}
