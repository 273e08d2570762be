#nullable enable
using System;
using System.Collections.Generic;

namespace Surefoot
{
    public sealed partial class Simulation
    {
        // Or the collector would free a member that only this still names.
        private readonly List<NativeObject> members = new List<NativeObject>();
        private byte[] data = Array.Empty<byte>();

        /// <summary>
        /// Adds worlds, tile grids, crowds, lone characters, maps, triggers, senses, attentions, journeys, trips, progresses or
        /// fixed steps, one by one. Motors and agents come with their characters. Peers must add theirs in the same order.
        /// Once one is disposed, saving and restoring throw.
        /// </summary>
        public Simulation Add(params NativeObject[] objects)
        {
            foreach (var member in Native.NotNull(objects, nameof(objects)))
            {
                Native.simulation_add(this, HandleOf(member, nameof(objects)));
                members.Add(member);
            }
            return this;
        }

        internal ReadOnlySpan<byte> Data() => Native.simulation_data(this, ref data);
    }

    public sealed partial class Snapshot
    {
        /// <summary>
        /// Replaces what it holds by the states and settings of all members, between two ticks, and by
        /// <paramref name="data"/>: the game's own state.
        /// </summary>
        public void Save(Simulation simulation, ReadOnlySpan<byte> data = default) => Native.snapshot_save(this, simulation, data);

        /// <summary>
        /// Puts all members back as they were saved, and returns the game's own data, which the simulation's next restore
        /// overwrites. If it throws, nothing has changed.
        /// </summary>
        public ReadOnlySpan<byte> Restore(Simulation simulation)
        {
            Native.snapshot_restore(this, simulation);
            return simulation.Data();
        }
    }
}
