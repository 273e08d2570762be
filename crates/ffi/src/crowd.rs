//! Many characters in one call.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use surefoot::{MotorInput, Wish};

use crate::*;

/// Owns characters, steps them all in one call, and keeps the solid ones apart.
#[export(own_access)]
type Crowd<V> = Members<V>;

/// The characters lie side by side, so a step looks up no handle but the crowd's.
#[derive(Default)]
pub(crate) struct Members<V: Vector> {
    pub(crate) index: BodyIndex<V>,
    pub(crate) characters: Vec<Character<V>>,
    pub(crate) motors: Vec<Motor<V>>,
    pub(crate) errands: Errands<V>,
    handles: Vec<u64>,
    indices: BTreeMap<u64, usize>,
    crowd: surefoot::Crowd<V>,
    pub(crate) is_parallel: bool,
    wishes: Vec<Wish<V>>,
    inputs: Vec<Option<MotorInput<V>>>,
}

impl<V: Vector> Object for Members<V> {
    fn kind() -> Kind {
        Kind("crowd", V::DIMENSIONS)
    }

    fn release(&mut self, _: u64) -> Outcome {
        self.handles.drain(..).for_each(discard);
        Ok(())
    }
}

impl<V: Vector> Members<V> {
    pub(crate) fn index_of(&self, character: u64) -> Outcome<usize> {
        let absent = || Failure::invalid("the character is not in this crowd".into());
        self.indices.get(&character).copied().ok_or_else(absent)
    }

    pub(crate) fn remove(&mut self, character: u64) {
        if let Some(index) = self.indices.remove(&character) {
            self.characters.swap_remove(index);
            self.motors.swap_remove(index);
            self.errands.swap_remove(index);
            self.handles.swap_remove(index);
            if let Some(&moved) = self.handles.get(index) {
                self.indices.insert(moved, index);
            }
        }
    }

    /// The number of characters, if `count` is that.
    pub(crate) fn len_as(&self, count: usize) -> Outcome<usize> {
        let len = self.characters.len();
        if count != len {
            return Err(Failure::invalid(format!(
                "count must be the crowd's length, {len}, but is {count}"
            )));
        }
        Ok(len)
    }
}

impl<V: Vector> Access for Members<V> {
    fn get(handle: u64) -> Outcome<impl Deref<Target = Self>> {
        read(handle)
    }

    fn get_mut(handle: u64) -> Outcome<impl DerefMut<Target = Self>> {
        let mut members = write::<Self>(handle)?;
        members.index.forget();
        Ok(members)
    }

    fn insert(self) -> Outcome<u64> {
        insert(self)
    }
}

impl<V: Vector> Members<V> {
    /// Steps all by `wishes`, but those that have an input by their motors.
    fn step(&mut self, world: &World<V>, dt: f32, places: Outputs<impl Layout + From<Stepped<V>>>) {
        for (index, input) in self.inputs.iter().enumerate() {
            if let Some(input) = *input {
                self.wishes[index] =
                    self.motors[index].wish_in(&self.characters[index], world, input, dt);
            }
        }
        let reports = match self.is_parallel {
            #[cfg(not(target_family = "wasm"))]
            true => self
                .crowd
                .par_step(world, &mut self.characters, &self.wishes, dt),
            _ => self
                .crowd
                .step(world, &mut self.characters, &self.wishes, dt),
        };
        let stepped = reports.iter().zip(&self.characters).enumerate();
        places.fill(stepped.map(|(index, (report, character))| {
            let mut facing = V::default();
            if let Some(Some(_)) = self.inputs.get(index) {
                self.motors[index].take_report(character, report);
                facing = self.motors[index].facing();
            }
            Stepped {
                report: *report,
                position: character.position(),
                facing,
            }
        }));
    }
}

#[export]
impl Crowd<V> {
    /// An empty crowd.
    fn new() -> Self {
        Members::default()
    }

    /// Makes a character at the end of the crowd. Freeing that takes it out again.
    fn add(self: Handle<Crowd<V>>, config: Config, position: V) -> Handle<Character<V>> {
        let members = &mut *Members::<V>::get_mut(self)?;
        let character = Character::new(config, position)?;
        let handle = insert(Home::<V>::In(self))?;
        members.indices.insert(handle, members.handles.len());
        members.handles.push(handle);
        members.errands.add(&character);
        members.characters.push(character);
        members.motors.push(Motor::default());
        handle
    }

    /// The number of its characters.
    fn len(&self) -> usize {
        self.characters.len()
    }

    /// A character's index in its crowd.
    fn index_of(&self, character: Handle<Character<V>>) -> usize {
        read::<Home<V>>(character)?;
        self.index_of(character)?
    }

    /// The character at an index.
    fn character(&self, index: usize) -> Handle<Character<V>> {
        let past = || {
            Failure::invalid(format!(
                "index must be below {}, but is {index}",
                self.handles.len()
            ))
        };
        *self.handles.get(index).ok_or_else(past)?
    }

    /// Whether its steps use all cores, with the same bits. The threads start at the first such step, and stay until the process ends.
    #[export(threads)]
    fn set_parallel(&mut self, parallel: bool) {
        self.is_parallel = parallel;
    }

    /// Steps each character by the wish at its index, and writes its report there. `count` is the crowd's length.
    fn step(&mut self, world: &World<V>, wishes: &[Wish<V>], dt: f32, reports: *mut Report<V>) {
        let places = Outputs::new(reports, self.len_as(wishes.len())?, "reports")?;
        wishes.read_into(&mut self.wishes)?;
        self.inputs.clear();
        self.step(world, dt, places);
    }

    /// Steps each character by its motor and the input at its index. Those whose input has `bypass` step by the wish
    /// at their index instead; if none has, `wishes` may be null. `count` is the crowd's length.
    fn step_motors(
        &mut self,
        world: &World<V>,
        inputs: *const MotorInput<V>,
        wishes: *const Wish<V>,
        count: usize,
        dt: f32,
        reports: *mut Report<V>,
    ) {
        let places = Outputs::new(reports, self.len_as(count)?, "reports")?;
        Inputs::new(inputs, count, "inputs")?.read_into(&mut self.inputs)?;
        if self.inputs.iter().any(Option::is_none) {
            Inputs::new(wishes, count, "wishes")?.read_into(&mut self.wishes)?;
        }
        self.wishes.resize(count, Wish::default());
        self.step(world, dt, places);
    }
}
