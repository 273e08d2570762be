//! What runs when.

use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_asset::AssetEvent;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_mesh::Mesh;

use crate::agent::{self, Maps};
use crate::complaints::Complaints;
use crate::dimension::Dimension;
use crate::follow::{self, Converted, Needed, Stale};
use crate::level::Level;
use crate::messages::{Crushed, Landed, Sighting, Triggered};
use crate::senses::{self, Senses};
use crate::{interpolate, part, walk};

/// The plugin's systems. The first three run in this order at every tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurefootSystems {
    /// The level follows the entities that have parts.
    Parts,
    /// Characters step, and their transforms are written.
    Walk,
    /// Viewers look.
    See,
    /// [Interpolation](crate::Interpolated): in [`FixedFirst`], in [`FixedLast`], and in
    /// [`RunFixedMainLoop`] after the ticks.
    Interpolate,
}

/// Steps characters and senses. It needs Bevy's `TimePlugin`.
///
/// By default it runs in [`FixedPostUpdate`], so that whatever the game does in [`FixedUpdate`]
/// counts in the same tick. An app may have both the 3D and the 2D plugin.
#[derive(Clone, Debug)]
pub struct SurefootPlugin<V: Dimension> {
    schedule: InternedScheduleLabel,
    dimension: PhantomData<V>,
}

impl<V: Dimension> SurefootPlugin<V> {
    /// Runs in another schedule, such as that of a rollback library. Each run is a step of `Time`'s delta.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            dimension: PhantomData,
        }
    }
}

impl<V: Dimension> Default for SurefootPlugin<V> {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl<V: Dimension> Plugin for SurefootPlugin<V> {
    fn build(&self, app: &mut App) {
        use SurefootSystems::{Parts, See, Walk};

        if !app.is_plugin_added::<Shared>() {
            app.add_plugins(Shared);
        }
        let parts = (
            part::note_empty_scenes::<V>,
            part::give_meshes_parts::<V>,
            follow::follow_parts::<V>,
        );
        let walk = (
            walk::notice_teleports::<V>,
            agent::update_maps::<V>,
            walk::step::<V>,
            walk::write_transforms::<V>,
        );
        let has_assets = resource_exists::<Messages<AssetEvent<Mesh>>>;
        app.insert_resource(Level::<V>::new())
            .init_resource::<Converted<V>>()
            .init_resource::<Stale<V>>()
            .init_resource::<Senses<V>>()
            .init_resource::<Maps<V>>()
            .add_observer(follow::note::<V, Remove, Needed<V>>)
            .add_observer(follow::note::<V, Add, Disabled>)
            .add_systems(Last, follow::note_changed_assets::<V>.run_if(has_assets))
            .configure_sets(self.schedule, (Parts, Walk, See).chain())
            .add_systems(self.schedule, parts.chain().in_set(Parts))
            .add_systems(self.schedule, walk.chain().in_set(Walk))
            .add_systems(self.schedule, senses::look::<V>.in_set(See));
    }
}

/// What 3D and 2D have in common.
struct Shared;

impl Plugin for Shared {
    fn build(&self, app: &mut App) {
        use SurefootSystems::Interpolate;

        let show = interpolate::show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        app.init_resource::<Complaints>()
            .add_message::<Landed>()
            .add_message::<Crushed>()
            .add_message::<Triggered>()
            .add_message::<Sighting>()
            .add_systems(FixedFirst, interpolate::begin_tick.in_set(Interpolate))
            .add_systems(FixedLast, interpolate::end_tick.in_set(Interpolate))
            .add_systems(RunFixedMainLoop, show.in_set(Interpolate));
    }
}
