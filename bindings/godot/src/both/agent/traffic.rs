//! All the agents of one space, which step together so that they can keep out of each other's way.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use surefoot::{Character, Wish, steer};

use super::maps::Maps;
use super::*;

#[derive(Default)]
pub struct Traffic {
    pub maps: Maps,
    /// The agents' nodes, in the order of their coming.
    pub members: Vec<InstanceId>,
    /// The engine's count of ticks when they last stepped by themselves.
    pub tick: Option<u64>,
    traffic: steer::Traffic<V>,
    /// Room for the characters during a step.
    characters: Vec<Character<V>>,
}

/// An agent that is ready to step.
pub struct Traveller {
    pub node: Gd<Agent>,
    pub body: Gd<Body>,
    pub walker: Rc<RefCell<Walker>>,
    pub ticket: Ticket,
}

/// Steps the agents of a space, or only the automatic ones. None of them may be bound.
pub fn step_all(mirror: &Mirror, only_automatic: bool, dt: f32) {
    let members = mirror.traffic.borrow().members.clone();
    let nodes = members
        .into_iter()
        .filter_map(|id| Gd::<Agent>::try_from_instance_id(id).ok());
    let due = nodes.filter(|node| !only_automatic || node.bind().automatic && node.can_process());
    let (mut travellers, mut bodies) = (Vec::new(), HashSet::new());
    for mut node in due {
        let traveller = node.bind_mut().get_ready(mirror, &mut bodies);
        travellers.extend(traveller);
    }
    mirror
        .traffic
        .borrow_mut()
        .step(mirror, &mut travellers, dt);
    for Traveller { node, body, .. } in &mut travellers {
        let mut agent = node.bind_mut();
        body.bind_mut().finish(agent.facing());
        agent.announce();
    }
}

impl Traffic {
    fn step(&mut self, mirror: &Mirror, travellers: &mut [Traveller], dt: f32) {
        let Some(first) = travellers.first_mut() else {
            return;
        };
        let level = mirror.level.borrow();
        let result = self.maps.update(&level);
        first
            .node
            .clone()
            .bind_mut()
            .map_complaints
            .review(&first.node, result);
        self.maps.connect(&first.node.get_tree(), &level);

        // The other bodies stand where they are.
        let mut walkers: Vec<_> = travellers
            .iter()
            .map(|traveller| traveller.walker.clone())
            .collect();
        let own: HashSet<_> = walkers.iter().map(Rc::as_ptr).collect();
        let masks = walkers
            .iter()
            .fold(0, |masks, walker| masks | walker.borrow().mask);
        let is_in_the_way = |walker: &Rc<RefCell<Walker>>| {
            let rides = |traveller: &Traveller| walker.borrow().rides(&traveller.walker.borrow());
            !own.contains(&Rc::as_ptr(walker))
                && walker.borrow().layers & masks != 0
                && !(walker.borrow().is_riding() && travellers.iter().any(rides))
        };
        walkers.extend(mirror.roster.borrow().walkers().filter(is_in_the_way));
        self.characters.resize_with(walkers.len(), any_character);
        let (mut minds, mut starts) = (Vec::with_capacity(walkers.len()), Vec::new());
        for (index, (walker, character)) in walkers.iter().zip(&mut self.characters).enumerate() {
            let mut walker = walker.borrow_mut();
            let mut mind = steer::Agent::default();
            if let Some(Traveller { node, ticket, .. }) = travellers.get_mut(index) {
                walker.join_crowd(&level, character);
                starts.push(gd(character.position()));
                let mut agent = node.bind_mut();
                std::mem::swap(&mut mind, &mut agent.mind);
                agent.cross(character, &mut mind, dt);
                mind.set_map(self.maps.index(ticket).unwrap_or(usize::MAX));
            } else {
                walker.copy_to(character, walker.layers);
                mind.set_wish(Wish::placed());
            }
            minds.push(mind);
        }

        let reports = self.traffic.step(
            level.world(),
            &mut self.maps.maps,
            &mut self.characters,
            &mut minds,
            dt,
        );
        for (index, (traveller, mind)) in travellers.iter_mut().zip(minds).enumerate() {
            let mut agent = traveller.node.bind_mut();
            agent.mind = mind;
            let place = gd(self.characters[index].position());
            agent.enter_link(&self.maps, &traveller.ticket, place);
            let mut walker = traveller.walker.borrow_mut();
            std::mem::swap(&mut walker.character, &mut self.characters[index]);
            let other = |other: usize| Some(walkers.get(other)?.try_borrow().ok()?.as_obstacle());
            walker.conclude(mirror, &level, reports[index], starts[index], other, dt);
        }
    }
}
