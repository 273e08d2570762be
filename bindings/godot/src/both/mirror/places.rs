//! Which colliders may be near a body, found without looking at them all.

use godot::classes::{ClassDb, Engine};

use super::*;

/// The width of the grid's cells.
const WIDTH: f32 = 8.0 * METRE;
/// A ball that spans more cells along an axis counts as being everywhere.
const WIDEST: i64 = 6;
/// The most hits that the engine is asked for at once.
const HITS: usize = 32;

/// The lowest and the highest of the cells that a ball touches; `None` for everywhere.
pub type Span = Option<[Cell; 2]>;

pub fn span_of((centre, radius): Ball) -> Span {
    let cell = |way: f32| {
        let corner = (centre + Vector::splat(way * radius)) / WIDTH;
        Cell::from_array(corner.to_array().map(|number| number.floor() as i32))
    };
    let (low, high) = (cell(-1.0), cell(1.0));
    let mut ranges = low.to_array().into_iter().zip(high.to_array());
    ranges
        .all(|(low, high)| (0..WIDEST).contains(&(i64::from(high) - i64::from(low))))
        .then_some([low, high])
}

fn cells([low, high]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let (low, counts) = (low.to_array(), (high - low + Cell::ONE).to_array());
    (0..counts.iter().product()).map(move |mut left: i32| {
        Cell::from_array(std::array::from_fn(|axis| {
            let step = left % counts[axis];
            left /= counts[axis];
            low[axis] + step
        }))
    })
}

/// The colliders' numbers, by where the mirror has them.
#[derive(Default)]
pub struct Places {
    cells: HashMap<Cell, Vec<u64>>,
    pub everywhere: BTreeSet<u64>,
}

impl Places {
    pub fn insert(&mut self, number: u64, span: Span) {
        match span {
            Some(span) => {
                cells(span).for_each(|cell| self.cells.entry(cell).or_default().push(number))
            }
            None => drop(self.everywhere.insert(number)),
        }
    }

    pub fn remove(&mut self, number: u64, span: Span) {
        self.everywhere.remove(&number);
        for cell in span.into_iter().flat_map(cells) {
            let numbers = self.cells.entry(cell).or_default();
            numbers.retain(|&other| other != number);
            if numbers.is_empty() {
                self.cells.remove(&cell);
            }
        }
    }

    /// Those in the cells that a ball touches, unless it is too large.
    pub fn around(&self, ball: Ball) -> Option<impl Iterator<Item = u64>> {
        let lists = cells(span_of(ball)?).filter_map(|cell| self.cells.get(&cell));
        Some(lists.flatten().copied())
    }
}

/// Asks the engine's own physics what is in a ball, which finds a static body that has been moved there from afar.
/// Its classes are called by name, since this is done once a tick.
pub struct Sonar {
    space: Rid,
    query: Gd<RefCounted>,
    ball: Gd<Object>,
}

impl Sonar {
    /// `None` if the physics has a thread of its own, where a change to the ball would come too late.
    pub fn new(space: Rid) -> Option<Self> {
        let mut settings = Engine::singleton().get_singleton("ProjectSettings")?;
        let key = format!("physics/{}d/run_on_separate_thread", axes().count());
        if settings
            .call("get_setting_with_override", vslice![key])
            .booleanize()
        {
            return None;
        }
        let [query, ball] = BALL_QUERY.map(|class| ClassDb::singleton().instantiate(class));
        let mut query: Gd<RefCounted> = query.try_to().ok()?;
        query.set("shape", &ball);
        Some(Self {
            space,
            query,
            ball: ball.try_to().ok()?,
        })
    }

    pub fn nodes_in(&mut self, (centre, radius): Ball) -> Option<Vec<InstanceId>> {
        let state = PhysicsServer::singleton().call("space_get_direct_state", vslice![self.space]);
        let mut state: Gd<Object> = state.try_to().ok()?;
        // A new size builds the shape again.
        let wanted = f64::from(radius);
        if !(wanted..2.0 * wanted).contains(&self.ball.get("radius").try_to().ok()?) {
            self.ball.set("radius", &(1.25 * wanted).to_variant());
        }
        let place = Transform::IDENTITY.translated(centre);
        self.query.set("transform", &place.to_variant());
        let (mut nodes, mut known) = (Vec::new(), Array::<Rid>::new());
        loop {
            self.query.set("exclude", &known.to_variant());
            let hits = state.call("intersect_shape", vslice![self.query, HITS as i32]);
            let hits: Array<VarDictionary> = hits.try_to().ok()?;
            for hit in hits.iter_shared() {
                known.push(entry::<Rid>(&hit, "rid").ok()?);
                nodes.extend(InstanceId::try_from_i64(entry(&hit, "collider_id").ok()?));
            }
            // The triangles of one mesh can use up the hits.
            if hits.len() < HITS {
                return Some(nodes);
            }
        }
    }
}
