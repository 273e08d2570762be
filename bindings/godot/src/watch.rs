//! What the engine announces by signals: ticks, nodes that come and go, and resources that change.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

/// Signals come at any time, even while a mirror is at work, and from any thread. So they only leave a note.
#[derive(Default)]
struct Notes {
    is_new_tick: AtomicBool,
    has_nodes: AtomicBool,
    /// The nodes that have entered or left the tree.
    nodes: Mutex<Vec<InstanceId>>,
    /// For each watched resource, what `changes` read when it last changed.
    versions: Mutex<HashMap<InstanceId, u64>>,
    changes: AtomicU64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reading first is cheaper, since most flags are down.
fn take(flag: &AtomicBool) -> bool {
    flag.load(Relaxed) && flag.swap(false, Relaxed)
}

/// The engine cuts its connections when it is freed.
#[derive(GodotClass)]
#[class(no_init, internal, rename = SurefootListener)]
struct Listener {
    notes: Arc<Notes>,
    matters: fn(&Gd<Node>) -> bool,
}

#[godot_api]
impl Listener {
    #[func]
    fn on_tick(&self) {
        self.notes.is_new_tick.store(true, Relaxed);
    }

    #[func]
    fn on_node(&self, node: Gd<Node>) {
        if (self.matters)(&node) {
            lock(&self.notes.nodes).push(node.instance_id());
            self.notes.has_nodes.store(true, Relaxed);
        }
    }

    #[func]
    fn on_change(&self, resource: InstanceId) {
        let Notes {
            versions, changes, ..
        } = &*self.notes;
        lock(versions).insert(resource, changes.fetch_add(1, Relaxed) + 1);
    }
}

pub struct Watch {
    listener: Gd<Listener>,
    notes: Arc<Notes>,
}

impl Watch {
    /// The nodes that are in the tree already count as having just entered it.
    pub fn new(mut tree: Gd<SceneTree>, matters: fn(&Gd<Node>) -> bool) -> Self {
        let notes = Arc::<Notes>::default();
        notes.is_new_tick.store(true, Relaxed);
        let listener = Gd::from_object(Listener {
            notes: notes.clone(),
            matters,
        });
        tree.connect("physics_frame", &listener.callable("on_tick"));
        tree.connect("node_added", &listener.callable("on_node"));
        tree.connect("node_removed", &listener.callable("on_node"));
        let mut waiting: Vec<Gd<Node>> = tree.get_root().into_iter().map(Gd::upcast).collect();
        while let Some(node) = waiting.pop() {
            waiting.extend(
                node.get_children_ex()
                    .include_internal(true)
                    .done()
                    .iter_shared(),
            );
            listener.bind().on_node(node);
        }
        Self { listener, notes }
    }

    pub fn take_new_tick(&self) -> bool {
        take(&self.notes.is_new_tick)
    }

    pub fn begin_tick(&self) {
        self.notes.is_new_tick.store(true, Relaxed);
    }

    pub fn take_nodes(&self) -> Option<Vec<InstanceId>> {
        take(&self.notes.has_nodes).then(|| std::mem::take(&mut *lock(&self.notes.nodes)))
    }

    /// Rises whenever any watched resource changes.
    pub fn changes(&self) -> u64 {
        self.notes.changes.load(Relaxed)
    }

    /// Names a resource as it is now, and watches it from now on.
    pub fn edition(&self, resource: &Gd<impl Inherits<Resource>>) -> Edition {
        let id = resource.instance_id();
        let mut versions = lock(&self.notes.versions);
        if versions.len() == versions.capacity() {
            versions.retain(|id, _| id.lookup_validity());
            let kept = versions.len();
            versions.reserve(kept + 1);
        }
        let version = *versions.entry(id).or_insert_with(|| {
            let on_change = self.listener.callable("on_change").bind(&[id.to_variant()]);
            resource
                .clone()
                .upcast::<Resource>()
                .connect("changed", &on_change);
            0
        });
        Edition { id, version }
    }
}

/// A resource between two of its changes.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition {
    pub id: InstanceId,
    version: u64,
}
