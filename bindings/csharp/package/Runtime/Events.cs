#nullable enable
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>What happened to a viewer's knowledge of a target. Later versions may add kinds.</summary>
    public enum Change
    {
        /// <summary>The target is in sight, and awareness has reached 1.</summary>
        Noticed = Native.CHANGE_NOTICED,

        /// <summary>A target that was noticed has gone out of sight.</summary>
        Lost = Native.CHANGE_LOST,

        /// <summary>The memory of where the target was has run out.</summary>
        Forgotten = Native.CHANGE_FORGOTTEN,
    }

    /// <summary>A turn in what a viewer knows of a target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SightEvent
    {
        private readonly SurefootSightEvent raw;

        /// <summary>What happened.</summary>
        public Change Change => (Change)raw.change;

        /// <summary>The viewer's id.</summary>
        public ulong Viewer => raw.viewer;

        /// <summary>The target's id.</summary>
        public ulong Target => raw.target;
    }

    /// <summary>A character has entered or left a trigger.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TriggerEvent
    {
        private readonly SurefootTriggerEvent raw;

        /// <summary>It entered. Otherwise it left.</summary>
        public bool Entered => raw.entered != 0;

        /// <summary>The id that the character was given in the update.</summary>
        public ulong Character => raw.character;

        /// <summary>The trigger's key.</summary>
        public ulong Key => raw.key;

        /// <summary>The trigger. Null if it was left by being removed.</summary>
        public PartId? Part => PartId.OrNone(raw.part);
    }
}
