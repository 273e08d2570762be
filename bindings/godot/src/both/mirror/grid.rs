//! A map of cells, as a source.

use std::collections::HashMap;

use super::*;

/// The cells that the engine lists in the time that it takes to poll one shape.
const CELLS_PER_SHAPE: usize = 16;

/// What differs between a `GridMap` and a `TileMapLayer`.
pub trait Cells {
    /// What all cells depend on.
    type Style: PartialEq;
    /// All cells, packed.
    type Data: PartialEq;
    type Content: Copy + PartialEq;

    fn style(&mut self, meshes: &Meshes) -> Result<Self::Style>;
    fn data(&mut self) -> Result<Self::Data>;
    fn decode(data: &Self::Data) -> impl Iterator<Item = (Cell, Self::Content)>;
    fn content(&mut self, cell: Cell) -> Result<Option<Self::Content>>;
    fn cells_around(
        &mut self,
        centre: Vector,
        radius: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<Self>>;
    fn pieces(
        &mut self,
        style: &Self::Style,
        cell: Cell,
        content: Self::Content,
        meshes: &mut Meshes,
    ) -> Result<Vec<Piece>>;
}

pub struct Grid<C: Cells> {
    cells: C,
    style: Option<C::Style>,
    /// What `seen` was made from, unless single cells have been polled since.
    data: Option<C::Data>,
    seen: HashMap<Cell, C::Content>,
}

impl<C: Cells> Grid<C> {
    pub fn new(cells: C) -> Self {
        Self {
            cells,
            style: None,
            data: None,
            seen: HashMap::new(),
        }
    }

    fn set(
        &mut self,
        cell: Cell,
        content: Option<C::Content>,
        meshes: &mut Meshes,
        edits: &mut Vec<Edit>,
    ) -> Result {
        let before = match content {
            Some(content) => self.seen.insert(cell, content),
            None => self.seen.remove(&cell),
        };
        if before != content {
            self.data = None;
            let pieces = match (&self.style, content) {
                (Some(style), Some(content)) => self.cells.pieces(style, cell, content, meshes)?,
                _ => Vec::new(),
            };
            edits.push(Edit {
                slot: Slot::Cell(cell),
                pieces,
            });
        }
        Ok(())
    }
}

impl<C: Cells> Source for Grid<C> {
    fn poll(&mut self, meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result {
        let style = Some(self.cells.style(meshes)?);
        if self.style != style {
            (self.style, self.data) = (style, None);
            edits.extend(self.seen.drain().map(|(cell, _)| Edit {
                slot: Slot::Cell(cell),
                pieces: Vec::new(),
            }));
        }
        let data = self.cells.data()?;
        if self.data.as_ref() == Some(&data) {
            return Ok(());
        }
        let (mut gone, mut result) = (self.seen.clone(), Ok(()));
        for (cell, content) in C::decode(&data) {
            if gone.remove(&cell) != Some(content) {
                result = result.and(self.set(cell, Some(content), meshes, edits));
            }
        }
        for cell in gone.into_keys() {
            self.set(cell, None, meshes, edits)?;
        }
        self.data = Some(data);
        result
    }

    fn poll_near(&mut self, balls: &[Ball], meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result {
        if self.style != Some(self.cells.style(meshes)?) {
            return self.poll(meshes, edits);
        }
        // One cell is about a quarter of the work of one shape.
        let (most, mut near) = (4 * self.cost(), Vec::new());
        for &(centre, radius) in balls {
            near.extend(self.cells.cells_around(centre, radius)?.take(most + 1));
            if near.len() > most {
                return self.poll(meshes, edits);
            }
        }
        near.into_iter().try_for_each(|cell| {
            let content = self.cells.content(cell)?;
            self.set(cell, content, meshes, edits)
        })
    }

    fn is_grid(&self) -> bool {
        true
    }

    fn is_wide(&self) -> bool {
        true
    }

    fn cost(&self) -> usize {
        1 + self.seen.len() / CELLS_PER_SHAPE
    }
}
