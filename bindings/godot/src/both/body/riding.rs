//! Standing on another of the addon's bodies. They step one at a time, so a rider catches up before its own step.

use surefoot::World;

use super::*;

/// The body underfoot, as it was at the rider's last step.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub node: InstanceId,
    feet: Vector,
    height: f32,
}

impl Walker {
    fn head(&self) -> Vector {
        self.feet() + self.up() * self.character.height()
    }

    /// Goes where its carrier's head has gone, as far as the level lets it. Gives the carrier's velocity.
    pub(super) fn follow_carrier(&mut self, mirror: &Mirror, world: &World<V>) -> Option<Vector> {
        let was = self.carrier.filter(|_| self.character.is_grounded())?;
        // The one that cannot be borrowed is this one.
        let is_carrier = |other: &Rc<RefCell<Self>>| {
            other
                .try_borrow()
                .is_ok_and(|other| other.node.instance_id_unchecked() == was.node)
        };
        let other = mirror.roster.borrow().walkers().find(is_carrier)?;
        let other = other.borrow();
        let travel = other.feet() - was.feet;
        let has_jumped = travel.length() > other.outcome.moved.length() + other.size.radius;
        let way = travel + other.up() * (other.character.height() - was.height);
        if has_jumped || way == Vector::ZERO {
            return None;
        }
        let up = self.up();
        let across = gd(self.character.try_move(world, sf(level(way, up))).moved);
        self.character
            .shift(sf(level(across, up) + up * way.dot(up)))
            .ok()?;
        // A stair is no speed to leave with.
        let (report, dt) = (&other.outcome.report, other.outcome.dt);
        let climb = if dt > 0.0 { report.climbed / dt } else { 0.0 };
        Some(gd(report.velocity + report.carried) - other.up() * climb)
    }

    /// Notes which of its neighbours it now stands on, if any.
    pub(super) fn find_carrier(&mut self, neighbours: &[Rc<RefCell<Self>>]) {
        let ground = self.outcome.report.ground;
        let perch = ground
            .contact()
            .filter(|contact| contact.part.is_none() && ground.is_grounded());
        self.carrier = perch.and_then(|contact| {
            let distance = |other: &Self| other.head().distance_to(gd(contact.point));
            let other = neighbours
                .iter()
                .map(|other| other.borrow())
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            (other.layers & self.settings.platform_floor_layers != 0).then(|| Carrier {
                node: other.node.instance_id_unchecked(),
                feet: other.feet(),
                height: other.character.height(),
            })
        });
    }

    pub fn is_riding(&self) -> bool {
        self.carrier.is_some()
    }

    /// A rider is no ceiling to its carrier, which a lift would otherwise crush against it.
    pub fn rides(&self, other: &Self) -> bool {
        self.carrier
            .is_some_and(|carrier| carrier.node == other.node.instance_id_unchecked())
            && (self.feet() - other.feet()).dot(other.up()) > other.character.height() / 2.0
    }

    pub(super) fn save_carrier(&self, state: &mut VarDictionary) {
        let node = self
            .carrier
            .and_then(|carrier| Gd::<Node>::try_from_instance_id(carrier.node).ok())
            .filter(|node| node.is_inside_tree());
        let path = node.map(|node| self.node.get_path_to(&node));
        state.set("carrier", &path.unwrap_or_default());
        let (feet, height) = self.carrier.map_or((Vector::ZERO, 0.0), |carrier| {
            (carrier.feet, carrier.height)
        });
        state.set("carrier_feet", feet);
        state.set("carrier_height", height);
    }

    pub(super) fn saved_carrier(&self, state: &VarDictionary) -> Result<Option<Carrier>> {
        let (path, feet, height): (NodePath, _, _) = (
            entry(state, "carrier")?,
            entry(state, "carrier_feet")?,
            entry(state, "carrier_height")?,
        );
        Ok(self.node.get_node_or_null(&path).map(|node| Carrier {
            node: node.instance_id(),
            feet,
            height,
        }))
    }
}
