//! The node that sees and hears.

use std::rc::Rc;

use godot::register::info::PropertyInfo;
use surefoot::sight::{Awareness, Change, Zone};
use surefoot::{Eye, Filter, Fov, Look, Sight};

use super::agent::Agent;
use super::body::Body;
use super::child::{self, LARGEST, check_delta, check_finite};
use super::mirror::{Level, Mirror};
use super::*;
use crate::complaints::{Complaints, Result, check, check_thread, complain, warnings};
use crate::states::{bytes, decode};

/// Where a body is looked at, as shares of its height: knees, chest and head.
const BODY_POINTS: [f32; 3] = [0.25, 0.6, 0.9];
/// A line to a point on a surface ends this share of its length before it.
const SHORT: f32 = 0.01;
/// Metadata on a target: 1 is plain to see, and 0 cannot be seen.
const VISIBILITY: &str = "surefoot_visibility";

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootSenses2D(Node2D), SurefootSenses3D(Node3D), tool, init)]
    /// An eye and an ear. It looks along its own forward axis: -z in 3D and +x in 2D.
    ///
    /// Its awareness of each target rises from 0 to 1 while it sees that, and fades otherwise. Only the level hides a
    /// target; the addon's bodies do not. A target's metadata `surefoot_visibility`, from 0 to 1, stands for light or a disguise.
    pub struct Senses {
        /// Whether it looks at each physics tick. If not, call `step()`.
        #[export]
        #[init(val = true)]
        automatic: bool,
        /// It looks for the nodes in this group. Of a body it sees knees, chest and head, and of any other node the origin.
        #[export]
        #[init(val = "player".into())]
        target_group: StringName,
        /// The layers that block sight.
        #[export]
        #[init(val = u32::MAX)]
        sight_mask: u32,
        /// The whole angle of its cone of view, in degrees.
        #[export(range = (0.0, 360.0, 1.0))]
        #[init(val = 120.0)]
        field_of_view: f32,
        /// How far it sees.
        #[export]
        #[init(val = 20.0 * METRE)]
        sight_range: f32,
        /// How much further it keeps a target in sight, so that one at the limit does not flicker.
        #[export]
        #[init(val = 4.0 * METRE)]
        keep_margin: f32,

        /// How much its awareness rises in a second of full view from close by.
        #[export_group(name = "Awareness")]
        #[export]
        #[init(val = 1.0)]
        rise_rate: f32,
        /// The share of that rate at the full range.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        #[init(val = 0.25)]
        far_gain: f32,
        /// How much its awareness fades in a second.
        #[export]
        #[init(val = 0.25)]
        fade_rate: f32,
        /// For how many seconds it remembers where it last saw or heard a target.
        #[export]
        #[init(val = 10.0)]
        memory: f32,
        /// A factor on the range of every noise. At 0 it is deaf.
        #[export(range = (0.0, 4.0, 0.01, or_greater))]
        #[init(val = 1.0)]
        hearing: f32,

        /// In the order in which it first knew of them.
        known: Vec<(InstanceId, Awareness<V>)>,
        /// While it is in the tree, with the round of its last step.
        home: Option<(Rc<Mirror>, Option<u64>)>,
        complaints: Complaints,
        base: Base<Spatial>,
    }
);

twin!(
    impl Twin<INode2D, INode3D> for Senses {
        fn on_notification(&mut self, what: Notification) {
            match what {
                Notification::ENTER_TREE => child::start(&mut self.base_mut()),
                Notification::EXIT_TREE => self.home = None,
                Notification::INTERNAL_PHYSICS_PROCESS if self.automatic => {
                    let delta = child::tick_length(&self.base());
                    self.step(delta);
                }
                _ => {}
            }
        }

        fn get_configuration_warnings(&self) -> PackedStringArray {
            warnings([self.sight().map(drop)])
        }

        fn on_validate_property(&self, property: &mut PropertyInfo) {
            if property.property_name == "sight_mask" {
                property.hint_info.hint = LAYERS_HINT;
            }
        }
    }
);

#[godot_api]
impl Senses {
    /// The target is in sight, and awareness has reached 1.
    #[signal]
    fn noticed(target: Gd<Spatial>);

    /// A target that it had noticed has gone out of sight.
    #[signal]
    fn lost(target: Gd<Spatial>);

    /// It no longer remembers where the target was.
    #[signal]
    fn forgotten(target: Gd<Spatial>);

    /// A noise has reached it.
    #[signal]
    fn heard(source: Gd<Spatial>, position: Vector);

    /// Looks at every target, `delta` seconds after the last look.
    #[func]
    fn step(&mut self, delta: f32) {
        let (result, node) = (self.look_around(delta), self.to_gd());
        for (id, change) in self.complaints.review(&node, result).unwrap_or_default() {
            let signal = match change {
                Change::Noticed => "noticed",
                Change::Lost => "lost",
                _ => "forgotten",
            };
            if let Ok(target) = Gd::<Spatial>::try_from_instance_id(id) {
                child::tell(&node, signal, vslice![target]);
            }
        }
    }

    /// How well it sees these global points now: the share that shows, less with distance. It is 0 if none does.
    #[func]
    fn look_at_points(&mut self, points: Points) -> f32 {
        let result = self.sight().and_then(|sight| {
            let mirror = self.mirror()?;
            mirror.catch_up(None);
            let level = mirror.level.borrow();
            let (world, filter) = level.without(&self.carriers(), self.sight_mask, None);
            let points: Vec<_> = points.as_slice().iter().copied().map(sf).collect();
            Ok(sight
                .filter(filter)
                .look(
                    world.as_deref().unwrap_or(level.world()),
                    self.eye(),
                    &points,
                )
                .strength())
        });
        result
            .inspect_err(|fault| complain(&self.base(), fault))
            .unwrap_or(0.0)
    }

    /// From 0 for unaware to 1 for sure.
    #[func]
    fn get_awareness(&self, target: Option<Gd<Spatial>>) -> f32 {
        self.awareness(target).level()
    }

    /// Whether its last look showed the target.
    #[func]
    fn is_in_sight(&self, target: Option<Gd<Spatial>>) -> bool {
        self.awareness(target).is_in_sight()
    }

    /// Whether it has noticed the target, and not lost it since.
    #[func]
    fn is_noticed(&self, target: Option<Gd<Spatial>>) -> bool {
        self.awareness(target).is_noticed()
    }

    /// Where it last saw or heard the target; `INF` if it does not remember.
    #[func]
    fn get_last_known_position(&self, target: Option<Gd<Spatial>>) -> Vector {
        self.awareness(target)
            .last_known()
            .map_or(Vector::splat(f32::INFINITY), gd)
    }

    /// Makes a noise where `source` is. All senses within `range` hear it, and their awareness of the source rises by `amount`.
    /// Beside an agent, the range is the length of the way that the body would take, unless nothing is in between.
    #[func]
    fn make_noise(source: Gd<Spatial>, range: f32, #[opt(default = 0.5)] amount: f32) {
        Self::spread(&source, range, amount).unwrap_or_else(|fault| complain(&source, &fault));
    }

    /// All that it knows, as plain values. Targets are named by their paths.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let mut state = VarDictionary::new();
        for (id, awareness) in &self.known {
            if let Some(target) = Gd::<Node>::try_from_instance_id(*id)
                .ok()
                .filter(|target| target.is_inside_tree())
            {
                state.set(
                    &GString::from(&self.base().get_path_to(&target)),
                    &bytes(awareness.to_bytes()),
                );
            }
        }
        state
    }

    /// Goes back to a state from `save_state()`. Returns whether it could be read; if not, nothing changes.
    #[func]
    fn restore_state(&mut self, state: VarDictionary) -> bool {
        self.restore(&state)
            .inspect_err(|fault| complain(&self.base(), fault))
            .is_ok()
    }
}

/// The feet of a body, or the origin of any other node.
pub fn place_of(node: &Gd<Spatial>) -> Vector {
    match node.clone().try_cast::<Body>() {
        Ok(body) => body.bind().walker.borrow().place_now(),
        Err(node) => node.get_global_position(),
    }
}

fn points_of(node: &Gd<Spatial>) -> Vec<Vector> {
    let place = place_of(node);
    let Ok(body) = node.clone().try_cast::<Body>() else {
        return vec![place];
    };
    let body = body.bind();
    let walker = body.walker.borrow();
    let height = walker.up() * walker.character.height();
    let feet = if walker.character.config().top_down {
        place - height / 2.0
    } else {
        place
    };
    BODY_POINTS
        .iter()
        .map(|&share| feet + height * share)
        .collect()
}

impl Senses {
    pub fn sight(&self) -> Result<Sight> {
        let range = check("sight_range", self.sight_range, 0.0..=LARGEST / 2.0)?;
        let margin = check("keep_margin", self.keep_margin, 0.0..=LARGEST / 2.0)?;
        let fov = Fov::round(check("field_of_view", self.field_of_view, 0.0..=360.0)?)?;
        let zone = Zone::new(fov, range)
            .lose_range(range + margin)
            .far_gain(check("far_gain", self.far_gain, 0.0..=LARGEST)?);
        check("hearing", self.hearing, 0.0..=LARGEST)?;
        let sight = Sight::from_zones(&[zone])?
            .rates(
                check("rise_rate", self.rise_rate, 0.0..=LARGEST)?,
                check("fade_rate", self.fade_rate, 0.0..=LARGEST)?,
            )?
            .memory(check("memory", self.memory, 0.0..=f32::INFINITY)?)?;
        Ok(sight.filter(Filter::layers(self.sight_mask)))
    }

    pub fn eye(&self) -> Eye<V> {
        let transform = self.base().get_global_transform();
        Eye::new(sf(transform.origin), sf(forward(&transform)))
    }

    fn mirror(&mut self) -> Result<Rc<Mirror>> {
        check_thread()?;
        if self.home.is_none() {
            self.home = Some((Mirror::of(&self.to_gd().upcast())?, None));
        }
        Ok(self
            .home
            .as_ref()
            .ok_or("it is not in the scene tree")?
            .0
            .clone())
    }

    /// The nearest physics body above it, which does not block its view.
    fn carriers(&self) -> Vec<InstanceId> {
        let body = self
            .ancestors()
            .find_map(|node| node.try_cast::<PhysicsBody>().ok());
        let moves = |body: &Gd<PhysicsBody>| body.clone().try_cast::<StaticBody>().is_err();
        body.filter(moves)
            .map(|body| body.instance_id())
            .into_iter()
            .collect()
    }

    fn awareness(&self, target: Option<Gd<Spatial>>) -> Awareness<V> {
        let id = target.map(|target| target.instance_id());
        self.known
            .iter()
            .find(|known| Some(known.0) == id)
            .map(|known| known.1)
            .unwrap_or_default()
    }

    fn awareness_mut(&mut self, id: InstanceId) -> &mut Awareness<V> {
        let index = self
            .known
            .iter()
            .position(|known| known.0 == id)
            .unwrap_or_else(|| {
                self.known.push((id, Awareness::default()));
                self.known.len() - 1
            });
        &mut self.known[index].1
    }

    fn look_around(&mut self, dt: f32) -> Result<Vec<(InstanceId, Change)>> {
        check_delta(dt)?;
        let (sight, mirror) = (self.sight()?, self.mirror()?);
        let round = mirror.catch_up(self.home.as_ref().and_then(|home| home.1));
        self.home = Some((mirror.clone(), Some(round)));
        let level = mirror.level.borrow();
        let (own_world, filter) = level.without(&self.carriers(), self.sight_mask, None);
        let (world, sight, eye) = (
            own_world.as_deref().unwrap_or(level.world()),
            sight.filter(filter),
            self.eye(),
        );

        let node = self.to_gd().upcast::<Spatial>();
        let members = node.get_tree().get_nodes_in_group(&self.target_group);
        let targets = members
            .iter_shared()
            .filter_map(|member| member.try_cast::<Spatial>().ok());
        let (mut changes, mut seen) = (Vec::new(), Vec::new());
        for target in targets
            .filter(|target| !target.is_ancestor_of(&node) && space_of(target) == space_of(&node))
        {
            let id = target.instance_id();
            let surface = |point| {
                sf(on_surface(
                    &level,
                    id,
                    node.get_global_position(),
                    point,
                    filter,
                ))
            };
            let points: Vec<_> = points_of(&target).into_iter().map(surface).collect();
            let factor = if target.has_meta(VISIBILITY) {
                target.get_meta(VISIBILITY).try_to_relaxed().ok()
            } else {
                Some(1.0)
            };
            let factor = factor.ok_or_else(|| {
                format!(
                    "the {VISIBILITY} of \"{}\" must be a number",
                    target.get_path()
                )
            })?;
            let awareness = self.awareness_mut(id);
            let look = sight.look_again(world, eye, &points, awareness.is_in_sight());
            changes.extend(
                awareness
                    .update(&sight, look, sf(place_of(&target)), factor, dt)
                    .map(|change| (id, change)),
            );
            seen.push(id);
        }
        for (id, awareness) in self
            .known
            .iter_mut()
            .filter(|known| !seen.contains(&known.0))
        {
            changes.extend(
                awareness
                    .update(&sight, Look::TooFar, V::ZERO, 0.0, dt)
                    .map(|change| (*id, change)),
            );
        }
        self.known
            .retain(|(id, awareness)| *awareness != Awareness::default() && id.lookup_validity());
        Ok(changes)
    }

    fn spread(source: &Gd<Spatial>, range: f32, amount: f32) -> Result {
        check("the noise's range", range, 0.0..=LARGEST)?;
        check("the noise's amount", amount, 0.0..=1.0)?;
        let mirror = Mirror::of(source)?;
        let place = gd(check_finite("its position", place_of(source))?);
        for node in source
            .get_tree()
            .get_nodes_in_group(child::GROUP)
            .iter_shared()
        {
            if let Ok(mut senses) = node.try_cast::<Self>() {
                senses
                    .bind_mut()
                    .listen(&mirror, source, place, range, amount);
            }
        }
        Ok(())
    }

    fn listen(
        &mut self,
        mirror: &Rc<Mirror>,
        source: &Gd<Spatial>,
        place: Vector,
        range: f32,
        amount: f32,
    ) {
        let node = self.to_gd().upcast::<Spatial>();
        let is_there = node.can_process()
            && !source.is_ancestor_of(&node)
            && self.mirror().is_ok_and(|own| Rc::ptr_eq(&own, mirror));
        let range = range * self.hearing;
        if is_there && range > 0.0 && self.is_within_earshot(mirror, place, range) {
            self.awareness_mut(source.instance_id())
                .hear(sf(place), amount);
            child::tell(&node, "heard", vslice![*source, place]);
        }
    }

    fn is_within_earshot(&self, mirror: &Mirror, noise: Vector, range: f32) -> bool {
        let ear = self.base().get_global_position();
        if ear.distance_to(noise) > range {
            return false;
        }
        let body = self
            .ancestors()
            .find_map(|node| node.try_cast::<Body>().ok());
        let agent = body.and_then(|body| {
            body.get_children()
                .iter_shared()
                .find_map(|node| node.try_cast::<Agent>().ok())
        });
        let by_way = agent.and_then(|agent| {
            agent
                .bind()
                .with_map(|map, feet, _| map.is_heard(sf(noise), feet, range))
        });
        // A little short of the noise, which lies on the floor.
        let is_clear = || {
            mirror.level.borrow().world().is_clear(
                sf(ear),
                sf(noise.lerp(ear, SHORT)),
                Filter::layers(self.sight_mask),
            )
        };
        by_way.is_none_or(|is_heard| is_heard || is_clear())
    }

    fn ancestors(&self) -> impl Iterator<Item = Gd<Node>> {
        std::iter::successors(self.base().get_parent(), |node| node.get_parent())
    }

    fn restore(&mut self, state: &VarDictionary) -> Result {
        let mut known = Vec::new();
        for path in state.keys_array().iter_shared().map(|key| key.to_string()) {
            let awareness = decode(state, &path, Awareness::from_bytes)?;
            known.extend(
                self.base()
                    .get_node_or_null(&path)
                    .map(|target| (target.instance_id(), awareness)),
            );
        }
        self.known = known;
        Ok(())
    }
}

/// A target that is itself a collider would hide its own middle, so the line to that ends just before its surface.
fn on_surface(
    level: &Level,
    target: InstanceId,
    eye: Vector,
    point: Vector,
    filter: Filter,
) -> Vector {
    let hit = level.collider(target).and_then(|_| {
        level
            .world()
            .cast_ray(sf(eye), sf(point - eye), eye.distance_to(point), filter)
    });
    let hit = hit.filter(|hit| {
        level
            .origin(hit.part)
            .is_some_and(|origin| origin.node == target)
    });
    hit.map_or(point, |hit| gd(hit.point).lerp(eye, SHORT))
}
