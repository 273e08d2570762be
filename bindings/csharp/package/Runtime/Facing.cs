#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Axes
    {
        /// <summary>Up +Y, forward -Z, right +X: Godot, Bevy and three.js.</summary>
        public static Axes YUp { get; } = Named(Native.AXES_Y_UP);

        /// <summary>Up +Y, forward +Z, right +X.</summary>
        public static Axes Unity { get; } = Named(Native.AXES_UNITY);

        /// <summary>Up +Z, forward +X, right +Y.</summary>
        public static Axes Unreal { get; } = Named(Native.AXES_UNREAL);

        /// <summary>Up +Y, forward +Z, right -X.</summary>
        public static Axes Gltf { get; } = Named(Native.AXES_GLTF);

        /// <summary>Up +Z, forward +Y, right +X.</summary>
        public static Axes Blender { get; } = Named(Native.AXES_BLENDER);
    }

    public sealed partial class Axes2
    {
        /// <summary>x to the right and y up the screen, as in Unity. An unturned character faces +x.</summary>
        public static Axes2 YUp { get; } = Named(Native.AXES2_Y_UP);

        /// <summary>x to the right and y down the screen: Godot, and most tile maps.</summary>
        public static Axes2 Screen { get; } = Named(Native.AXES2_SCREEN);
    }

    /// <summary>
    /// Equal sectors of the circle, to pick a sprite or a clip by. Sector 0 is centred on forward, and they count to
    /// the right.
    /// </summary>
    public struct Sectors
    {
        private readonly uint count;

        /// <summary>So many sectors, 1 or more.</summary>
        public Sectors(int count) : this() => this.count = (uint)Math.Max(count, 0);

        /// <summary>For how many degrees past its border the last answer still holds; 0 by default.</summary>
        public float Margin { get; set; }

        /// <summary>The sector that holds a direction in degrees.</summary>
        public readonly int Pick(float direction, int? last = null) => Native.sectors_pick(count, Margin, direction, last);

        /// <summary>The same by name, for 4 or 8 sectors.</summary>
        public readonly Way Way(float direction, Way? last = null) => Native.sectors_way(count, Margin, direction, last);

        /// <summary>The direction of a sector's middle, in degrees.</summary>
        public readonly float Centre(int sector) => Native.sectors_centre(count, (uint)sector);
    }
}
