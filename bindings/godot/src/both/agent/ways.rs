//! The nodes that add ways to the agents' maps: links and lifts.

use godot::classes::notify::NodeNotification;
use surefoot::PartId;
use surefoot::route::{self, LinkId};

use super::*;

/// Holds the links and lifts while the game runs.
const GROUP: &str = "_surefoot_ways";

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootLink2D(Node2D), SurefootLink3D(Node3D), init)]
    /// A way for agents that they could not walk: a ladder, a teleport, or a door that opens on request.
    pub struct Link {
        /// Whether agents take it. One that is on it already goes on.
        #[export]
        #[init(val = true)]
        enabled: bool,
        /// If not, it leads only from its start to its end.
        #[export]
        #[init(val = true)]
        bidirectional: bool,
        /// A place for the feet, in this node's axes, within about four radii of ground that the body can walk.
        #[export]
        start_position: Vector,
        /// Another.
        #[export]
        end_position: Vector,
        /// A factor on its length, by which a route is chosen. 0 suits a teleport.
        #[export]
        #[init(val = 1.0)]
        travel_cost: f32,
        /// At which an agent's body goes straight to the other end, through whatever is there. `INF` is at once.
        /// At 0 the body stays wherever your script puts it, until that calls the agent's `finish_link()`.
        #[export]
        #[init(val = 2.0 * METRE)]
        speed: f32,

        complaints: Complaints,
        base: Base<Spatial>,
    }
);

twin!(
    impl Twin<INode2D, INode3D> for Link {
        fn on_notification(&mut self, what: Notification) {
            if what == Notification::ENTER_TREE {
                self.base_mut().add_to_group(GROUP);
            }
        }
    }
);

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootLift2D(Node), SurefootLift3D(Node), init)]
    /// Tells agents that its parent, an animatable body, is a lift or a ferry. They wait for it, board, ride and step off.
    ///
    /// Your script moves the parent, whose first collision shape is the deck.
    pub struct Lift {
        /// Whether agents take it. One that is aboard already rides on.
        #[export]
        #[init(val = true)]
        enabled: bool,
        /// The values of its parent's `position` at which that waits: from 2 to 32 of them.
        #[export]
        stops: Points,

        complaints: Complaints,
        base: Base<Node>,
    }
);

#[godot_api]
impl INode for Lift {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }
}

/// A link or a lift as it is now.
#[derive(Clone)]
pub struct Way {
    pub node: Gd<Node>,
    pub is_on: bool,
    /// That of a link.
    pub speed: f32,
    pub course: Course,
}

/// All that a map knows of it, in global coordinates.
#[derive(Clone, PartialEq)]
pub enum Course {
    Link {
        ends: [Vector; 2],
        cost: f32,
        is_one_way: bool,
    },
    Lift {
        deck: PartId,
        stops: Vec<Vector>,
    },
}

impl Course {
    pub fn add_to(&self, map: &mut Map<V>, level: &Level) -> Result<LinkId> {
        match self {
            &Self::Link {
                ends: [from, to],
                cost,
                is_one_way,
            } => {
                let link = route::Link::new(sf(from), sf(to)).length(cost * from.distance_to(to));
                Ok(map.add_link(if is_one_way { link.one_way() } else { link })?)
            }
            Self::Lift { deck, stops } => {
                let collider = level
                    .origin(*deck)
                    .and_then(|origin| level.collider(origin.node));
                let pose = |&stop| collider?.pose_at(*deck, stop);
                let poses: Option<Vec<_>> = stops.iter().map(pose).collect();
                let poses = poses.ok_or("its parent must not be sheared")?;
                Ok(map.add_lift(level.world(), *deck, &poses)?)
            }
        }
    }
}

impl Link {
    fn way(&self, level: &Level) -> Result<Option<Way>> {
        let node = self.to_gd();
        if !level.is_home_of(node.upcast_ref()) {
            return Ok(None);
        }
        check_finite("start_position", self.start_position)?;
        check_finite("end_position", self.end_position)?;
        let transform = self.base().get_global_transform();
        Ok(Some(Way {
            node: node.upcast(),
            is_on: self.enabled,
            speed: check("speed", self.speed, 0.0..=f32::INFINITY)?,
            course: Course::Link {
                ends: [self.start_position, self.end_position].map(|end| transform * end),
                cost: check("travel_cost", self.travel_cost, 0.0..=LARGEST)?,
                is_one_way: !self.bidirectional,
            },
        }))
    }
}

impl Lift {
    fn way(&self, level: &Level) -> Result<Option<Way>> {
        let parent = self.base().get_parent();
        let body = parent.and_then(|parent| parent.try_cast::<AnimatableBody>().ok());
        let body =
            body.ok_or_else(|| format!("its parent must be an {}", AnimatableBody::class_id()))?;
        // There is none in another space, or while its shapes are disabled.
        let collider = level.collider(body.instance_id());
        let Some(deck) = collider.and_then(|collider| collider.parts().next()) else {
            return Ok(None);
        };
        let above = body.get_parent().filter(|_| !body.is_set_as_top_level());
        let above = above.and_then(|above| above.try_cast::<Spatial>().ok());
        let frame = above.map_or(Transform::IDENTITY, |above| above.get_global_transform());
        let stop = |&stop| check_finite("each of its stops", stop).map(|_| frame * stop);
        let stops = self.stops.as_slice().iter().map(stop);
        Ok(Some(Way {
            node: self.to_gd().upcast(),
            is_on: self.enabled,
            speed: 0.0,
            course: Course::Lift {
                deck,
                stops: stops.collect::<Result<_>>()?,
            },
        }))
    }
}

/// Those of a level, in the order of the tree.
pub fn ways_in(tree: &SceneTree, level: &Level) -> Vec<Way> {
    let way_of = |node: Gd<Node>| {
        match_class! { node.clone(),
            mut link @ Link => {
                let way = link.bind().way(level);
                link.bind_mut().complaints.review(&node, way)?
            },
            mut lift @ Lift => {
                let way = lift.bind().way(level);
                lift.bind_mut().complaints.review(&node, way)?
            },
            _ => None,
        }
    };
    let nodes = tree.get_nodes_in_group(GROUP);
    nodes.iter_shared().filter_map(way_of).collect()
}
