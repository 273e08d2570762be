#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Triggers
    {
        private TriggerEvent[] events = Array.Empty<TriggerEvent>();

        /// <summary>
        /// Call it after each step of one character, under an id of the game's choosing. The next update overwrites the
        /// span.
        /// </summary>
        public ReadOnlySpan<TriggerEvent> Update(World world, Character character, ulong id)
        {
            Native.triggers_update(this, world, character, id);
            return Native.triggers_events(this, ref events);
        }

        /// <summary>The same for a crowd, with an id for each index. Whoever is no longer listed leaves all triggers.</summary>
        public ReadOnlySpan<TriggerEvent> Update(World world, Crowd crowd, ReadOnlySpan<ulong> ids)
        {
            Native.triggers_update_crowd(this, world, crowd, ids);
            return Native.triggers_events(this, ref events);
        }
    }
}
