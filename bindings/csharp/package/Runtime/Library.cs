#nullable enable
using System;

namespace Surefoot
{
    /// <summary>The versions and limits of the native library that is loaded.</summary>
    public static class Library
    {
        /// <summary>Such as "0.2.0".</summary>
        public static unsafe string Version => Native.Text(Native.surefoot_version());

        /// <summary>Counts the changes that alter the bits of any result. Peers that must agree need the same.</summary>
        public static uint SimulationVersion => Native.surefoot_simulation_version();

        /// <summary>The version of the format of saved states.</summary>
        public static uint SaveVersion => Native.surefoot_save_version();

        /// <summary>No coordinate in a world may be larger than this.</summary>
        public static float MaxCoordinate => Native.MAX_COORDINATE;

        /// <summary>The most tiles in a map. A tile is 40 radii wide.</summary>
        public static int MaxTiles => Native.MAX_TILES;
    }

    /// <summary>The library refused a call, which changed nothing. The message says why.</summary>
    public sealed class SurefootException : Exception
    {
        internal SurefootException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>What sort of mistake it was.</summary>
        public ErrorKind Kind { get; }
    }

    /// <summary>Why a call was refused. Later versions may add reasons.</summary>
    public enum ErrorKind
    {
        /// <summary>An array that is needed is empty.</summary>
        Null = Native.ERROR_NULL,

        /// <summary>A part has been removed, or another thread has disposed of an object.</summary>
        Stale = Native.ERROR_STALE,

        /// <summary>An object is of the other dimension.</summary>
        WrongKind = Native.ERROR_WRONG_KIND,

        /// <summary>An argument is out of range, or at odds with another.</summary>
        Invalid = Native.ERROR_INVALID,

        /// <summary>Another thread is using the object.</summary>
        Busy = Native.ERROR_BUSY,

        /// <summary>A buffer is too small.</summary>
        TooSmall = Native.ERROR_TOO_SMALL,

        /// <summary>A bug in surefoot. The objects that the call was changing can now only be disposed.</summary>
        Panic = Native.ERROR_PANIC,
    }
}
