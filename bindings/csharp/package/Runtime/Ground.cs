#nullable enable

namespace Surefoot
{
    /// <summary>What holds a character up. Later versions may add kinds.</summary>
    public enum Ground
    {
        /// <summary>Nothing. A free or top-down move always ends so.</summary>
        Air = Native.GROUND_AIR,

        /// <summary>Ground within its slope limit, or the edge of a step.</summary>
        Walkable = Native.GROUND_WALKABLE,

        /// <summary>It is held between steep faces, or by another character.</summary>
        Wedged = Native.GROUND_WEDGED,

        /// <summary>It slides down a face that is too steep.</summary>
        Steep = Native.GROUND_STEEP,
    }
}
