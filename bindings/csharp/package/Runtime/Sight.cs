#nullable enable
using System;

namespace Surefoot
{
    /// <summary>The shape of a field of view, as full angles in degrees.</summary>
    public readonly struct Fov
    {
        internal readonly SurefootFov raw;

        /// <summary>From side to side, 0 to 360, and from top to bottom, 0 to 180. The height does not count in 2D.</summary>
        public Fov(float width, float height) => raw = new SurefootFov { width = width, height = height, has_height = 1 };

        private Fov(float degrees) => raw = new SurefootFov { width = degrees };

        /// <summary>A round cone, 0 to 360 degrees across.</summary>
        public static Fov Round(float degrees) => new Fov(degrees);

        /// <summary>Degrees from side to side.</summary>
        public float Width => raw.width;

        /// <summary>Degrees from top to bottom. Null for a round cone.</summary>
        public float? Height => Native.Read(raw.height, raw.has_height);
    }

    /// <summary>One part of a view: the focus, the corner of the eye, or a close sense all round.</summary>
    public sealed class Zone
    {
        internal SurefootZone raw = Native.zone_default();

        /// <summary>A field of view that reaches <paramref name="range"/> lengths, 0 or more.</summary>
        public Zone(Fov fov, float range) => (raw.fov, raw.range) = (fov.raw, range);

        /// <summary>The range for a target that is in sight already, at least the range. Null is the range.</summary>
        public float? LoseRange
        {
            get => Native.Read(raw.lose_range, raw.has_lose_range);
            set => (raw.lose_range, raw.has_lose_range) = Native.Write(value);
        }

        /// <summary>A factor, 0 or more, on how fast awareness grows here; 1 by default.</summary>
        public float Gain { get => raw.gain; set => raw.gain = value; }

        /// <summary>The gain at the full range. Null is <see cref="Gain"/>.</summary>
        public float? FarGain
        {
            get => Native.Read(raw.far_gain, raw.has_far_gain);
            set => (raw.far_gain, raw.has_far_gain) = Native.Write(value);
        }
    }

    /// <summary>The settings of a kind of viewer, in 3D or 2D. Many viewers can share one.</summary>
    public sealed class Sight : NativeObject
    {
        /// <summary>
        /// A round view of 120 degrees and 20 metres, kept to 24. It notices in 1 second from close by, and in 4 at the
        /// full range.
        /// </summary>
        public Sight() : base(Native.sight_new()) { }

        private Sight(ulong handle) : base(handle) { }

        /// <summary>With one or more zones. A point counts in the first that holds it.</summary>
        public static Sight FromZones(params Zone[] zones) =>
            new Sight(Native.sight_from_zones(Array.ConvertAll(Native.NotNull(zones, nameof(zones)), zone => Native.NotNull(zone, nameof(zones)).raw)));

        /// <summary>Sets the parts that block it; all by default.</summary>
        public void SetFilter(Filter filter) => Native.sight_set_filter(this, filter.Raw);

        /// <summary>
        /// Sets how much awareness rises in a second of full view, and fades in a second of none; 1 and 0.25 by default.
        /// </summary>
        public void SetRates(float rise, float fade) => Native.sight_set_rates(this, rise, fade);

        /// <summary>Sets for how long it remembers where it last saw or heard a target; 10 seconds by default.</summary>
        public void SetMemory(float seconds) => Native.sight_set_memory(this, seconds);

        /// <summary>Looks at a target's points, such as its head, chest and knees.</summary>
        public Look Look(World world, Eye eye, ReadOnlySpan<Vec3> points) => Look(world, eye, points, false);

        /// <summary>Looks at a target's points in 2D.</summary>
        public Look Look(World2 world, Eye2 eye, ReadOnlySpan<Vec2> points) => Look(world, eye, points, false);

        /// <summary>Looks at a target that is in sight already, so the longer ranges for losing sight count.</summary>
        public Look LookAgain(World world, Eye eye, ReadOnlySpan<Vec3> points) => Look(world, eye, points, true);

        /// <summary>Looks again in 2D.</summary>
        public Look LookAgain(World2 world, Eye2 eye, ReadOnlySpan<Vec2> points) => Look(world, eye, points, true);

        private Look Look(World world, Eye eye, ReadOnlySpan<Vec3> points, bool inSight)
        {
            var look = Native.sight_look(this, world, eye.Raw, points, Native.Flag(inSight));
            GC.KeepAlive(eye.Axes);
            return new Look(look);
        }

        private Look Look(World2 world, Eye2 eye, ReadOnlySpan<Vec2> points, bool inSight) =>
            new Look(Native.sight_look2(this, world, eye.Raw, points, Native.Flag(inSight)));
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

        internal readonly SurefootEye Raw =>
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

        internal readonly SurefootEye2 Raw => new SurefootEye2 { position = Position, facing = Facing };
    }

    /// <summary>What a look shows. Later versions may add kinds.</summary>
    public enum LookKind
    {
        /// <summary>The target is beyond the range of every zone that faces it.</summary>
        TooFar = Native.LOOK_TOO_FAR,

        /// <summary>It is within some zone's range, but outside every zone's angle.</summary>
        OutOfView = Native.LOOK_OUT_OF_VIEW,

        /// <summary>It is in range and in view, but something is in the way.</summary>
        Hidden = Native.LOOK_HIDDEN,

        /// <summary>At least one of its points is seen.</summary>
        Seen = Native.LOOK_SEEN,
    }

    /// <summary>What one look at a target shows, or why it shows nothing. Numbers that do not apply are 0.</summary>
    public readonly struct Look
    {
        private readonly SurefootLook raw;

        internal Look(SurefootLook raw) => this.raw = raw;

        /// <summary>Seen, or why not.</summary>
        public LookKind Kind => (LookKind)raw.kind;

        /// <summary>The part that hides it.</summary>
        public PartId? By => PartId.OrNone(raw.by);

        /// <summary>Any of it is seen.</summary>
        public bool IsVisible => raw.is_visible != 0;

        /// <summary>The share of its points that are seen, up to 1.</summary>
        public float Share => raw.share;

        /// <summary>That share, with each point weighted by its zone's gain.</summary>
        public float Strength => raw.strength;

        /// <summary>The length from the eye to the nearest point that is seen.</summary>
        public float Distance => raw.distance;
    }
}
