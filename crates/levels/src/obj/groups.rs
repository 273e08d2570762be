//! An OBJ file's objects, groups and materials, and which of its triangles each has.

use std::collections::{BTreeMap, HashMap};

use crate::error::{Fault, quote};
use crate::hull::hull;
use crate::limits::{self, Budget};
use crate::marks::Mark;
use crate::mesh::{Level, Soup};
use crate::picker::{Node, Picker};
use crate::selection::Selection;

/// Stands for faces before any `o` or `g`.
const NO_NAME: &str = "(no name)";

/// The `o`, `g` and `usemtl` in force, as indices into the names.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Owner {
    object: Option<u32>,
    group: Option<u32>,
    material: Option<u32>,
}

#[derive(Default)]
pub struct Names {
    pub current: Owner,
    indices: HashMap<String, u32>,
}

impl Names {
    /// Takes note of an `o`, `g` or `usemtl` statement.
    pub fn set(&mut self, keyword: &str, name: &str) -> Result<(), Fault> {
        let next = self.indices.len();
        limits::OBJ_NAMES.check(next)?;
        let index =
            (!name.is_empty()).then(|| *self.indices.entry(name.into()).or_insert(next as u32));
        match keyword {
            "o" => (self.current.object, self.current.group) = (index, None),
            "g" => self.current.group = index,
            _ => self.current.material = index,
        }
        Ok(())
    }

    fn into_list(self) -> Vec<String> {
        let mut list = vec![String::new(); self.indices.len()];
        for (name, index) in self.indices {
            list[index as usize] = name;
        }
        list
    }
}

/// Takes from `all` what the marks and the selection ask for. Each of the `runs` ends before that triangle.
pub fn pick(
    all: Soup,
    runs: &[(Owner, usize)],
    names: Names,
    selection: &Selection,
) -> Result<Level, Fault> {
    let names = names.into_list();
    let (nodes, holders) = tree(runs, &names, selection)?;
    let mut picker = Picker::new(selection, nodes)?;
    let (mut taken, mut start) = (Vec::new(), 0);
    let mut convex: BTreeMap<usize, (Vec<u32>, Vec<[u32; 3]>)> = BTreeMap::new();
    for (&(owner, end), node) in runs.iter().zip(holders) {
        let triangles = &all.triangles[std::mem::replace(&mut start, end)..end];
        if picker.nodes[node].mark.is_convex() {
            let (materials, gathered) = convex.entry(node).or_default();
            materials.extend(owner.material);
            gathered.extend(triangles);
        } else {
            let material = owner
                .material
                .map_or(&[][..], |index| &names[index as usize..][..1]);
            taken.extend(picker.choose(node, material)?.zip(Some(triangles)));
        }
    }
    let (mut hulls, mut work) = (Vec::new(), Budget::new(limits::HULL_WORK));
    for (node, (mut materials, triangles)) in convex {
        materials.sort_unstable();
        materials.dedup();
        let materials = Vec::from_iter(materials.iter().map(|&i| names[i as usize].clone()));
        if let Some(choice) = picker.choose(node, &materials)? {
            let hull = hull(&all.vertices, &triangles, &mut work);
            hulls.push((
                choice,
                hull.map_err(|fault| fault.at(quote(&picker.nodes[node].name)))?,
            ));
        }
    }
    let mut level = picker.finish()?;
    let hulls = hulls
        .iter()
        .map(|(choice, hull)| (*choice, hull.as_slice()));
    for (choice, triangles) in taken.into_iter().chain(hulls) {
        level.extend(choice, triangles.iter().copied());
    }
    limits::TRIANGLES.check(level.triangle_count())?;
    level.vertices = all.vertices;
    Ok(level)
}

/// The objects with their groups under them, and the node of each run.
fn tree(
    runs: &[(Owner, usize)],
    names: &[String],
    selection: &Selection,
) -> Result<(Vec<Node>, Vec<usize>), Fault> {
    let (mut nodes, mut indices) = (Vec::<Node>::new(), HashMap::new());
    let mut copied = Budget::new(limits::LABEL_BYTES);
    let mut holders = Vec::with_capacity(runs.len());
    for (owner, _) in runs {
        let mut holder: Option<usize> = None;
        let nameless = (owner.object.or(owner.group).is_none()).then_some(None);
        for name in [owner.object, owner.group]
            .into_iter()
            .filter(Option::is_some)
            .chain(nameless)
        {
            let outer = holder.map_or(Mark::None, |holder| nodes[holder].mark);
            // A convex object has one hull, whatever groups it is cut into.
            if outer.is_convex() && !selection.ignores_marks {
                break;
            }
            let parent = holder;
            let index = *indices.entry((parent, name)).or_insert(nodes.len());
            if index == nodes.len() {
                limits::OBJ_NAMES.check(index)?;
                let name = name
                    .map_or(NO_NAME, |name| &names[name as usize])
                    .to_owned();
                copied.spend(name.len())?;
                let mark = Mark::of_node(&name).or(outer);
                nodes.push(Node { name, parent, mark });
            }
            holder = Some(index);
        }
        holders.extend(holder);
    }
    Ok((nodes, holders))
}
