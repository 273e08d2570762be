//! Typed values out of buffer views.

use super::buffers::{Buffers, within};
use super::item;
use super::schema::{Accessor, Sparse};
use crate::error::{Fault, quote};
use crate::json::Whole;

/// The type of each number in an accessor.
#[derive(Clone, Copy, PartialEq)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn from_code(code: Whole) -> Result<Self, Fault> {
        Ok(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            other => return Err(format!("{other} is not a component type of glTF").into()),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, b: &[u8]) -> f64 {
        match self {
            Self::I8 => b[0].cast_signed().into(),
            Self::U8 => b[0].into(),
            Self::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            Self::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            Self::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Self::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }

    /// Maps an integer's range to 0 to 1, or to -1 to 1 if it is signed.
    pub fn normalize(self, value: f64) -> f64 {
        let top: f64 = match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => return value,
        };
        if value < -top { -1.0 } else { value / top }
    }

    fn check_is_index(self) -> Result<Self, Fault> {
        match self {
            Self::U8 | Self::U16 | Self::U32 => Ok(self),
            _ => Err("indices must be unsigned integers".into()),
        }
    }
}

impl Buffers<'_, '_> {
    /// Counts the elements that an accessor leaves at zero, before any is made.
    pub fn count_unstored(&mut self, index: Whole) -> Result<(), Fault> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let stored = match (accessor.buffer_view, &accessor.sparse) {
            (Some(_), _) => return Ok(()),
            (None, None) => 0,
            // The count of a sparse part is a claim too, until its views are seen to be that long.
            (None, Some(sparse)) => self
                .view(sparse.indices.buffer_view)?
                .len()
                .min(sparse.count.get()),
        };
        self.unstored
            .spend(accessor.count.get().saturating_sub(stored))
            .map_err(|fault| fault.at(format_args!("accessor {}", index.0)))
    }

    pub fn vectors<const N: usize>(&mut self, index: Whole) -> Result<Vec<[f32; N]>, Fault> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let scaled = |component: Component, value: f64| {
            (if accessor.normalized {
                component.normalize(value)
            } else {
                value
            }) as f32
        };
        Component::from_code(accessor.component_type)
            .and_then(|component| {
                self.elements(accessor, component, |value| scaled(component, value))
            })
            .map_err(|fault| fault.at(format_args!("accessor {}", index.0)))
    }

    pub fn indices(&mut self, index: Whole) -> Result<Vec<u32>, Fault> {
        self.count_unstored(index)?;
        let accessor = item(&self.document.accessors, index, "accessor")?;
        Component::from_code(accessor.component_type)
            .and_then(Component::check_is_index)
            .and_then(|component| {
                self.elements::<u32, 1>(accessor, component, |value| value as u32)
            })
            .map(Vec::into_flattened)
            .map_err(|fault| fault.at(format_args!("accessor {}", index.0)))
    }

    fn elements<T: Copy + Default, const N: usize>(
        &mut self,
        accessor: &Accessor,
        component: Component,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>, Fault> {
        let wanted = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        if accessor.shape != wanted {
            return Err(format!(
                "its type is {}, where {wanted} is needed",
                quote(&accessor.shape)
            )
            .into());
        }
        let (count, size) = (accessor.count.get(), N * component.size());
        self.decoded
            .spend(count.saturating_mul(size_of::<[T; N]>()))?;
        let parse = |bytes: &[u8]| {
            std::array::from_fn(|i| convert(component.read(&bytes[i * component.size()..])))
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => {
                let stride = item(&self.document.buffer_views, view, "buffer view")?
                    .byte_stride
                    .get();
                strided(self.view(view)?, accessor.byte_offset, count, size, stride)?
                    .map(parse)
                    .collect()
            }
            None => vec![[T::default(); N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            self.patch(sparse, size, parse, &mut elements)
                .map_err(|fault| fault.at("sparse"))?;
        }
        Ok(elements)
    }

    fn patch<E>(
        &mut self,
        sparse: &Sparse,
        size: usize,
        parse: impl Fn(&[u8]) -> E,
        elements: &mut [E],
    ) -> Result<(), Fault> {
        let (count, total) = (sparse.count.get(), elements.len());
        if count > total {
            return Err(format!("it replaces {count} elements of only {total}").into());
        }
        let component = Component::from_code(sparse.indices.component_type)?.check_is_index()?;
        let bytes = self.view(sparse.indices.buffer_view)?;
        let places = strided(
            bytes,
            sparse.indices.byte_offset,
            count,
            component.size(),
            0,
        )?;
        let places: Vec<usize> = places.map(|bytes| component.read(bytes) as usize).collect();
        let values = strided(
            self.view(sparse.values.buffer_view)?,
            sparse.values.byte_offset,
            count,
            size,
            0,
        )?;
        for (place, value) in places.into_iter().zip(values) {
            *elements
                .get_mut(place)
                .ok_or_else(|| format!("it replaces element {place} of only {total}"))? =
                parse(value);
        }
        Ok(())
    }
}

/// `count` elements of at least `size` bytes, `stride` apart; a stride of zero means tightly packed.
fn strided(
    view: &[u8],
    offset: Whole,
    count: usize,
    size: usize,
    stride: usize,
) -> Result<impl Iterator<Item = &[u8]>, Fault> {
    let stride = if stride == 0 { size } else { stride };
    if stride < size {
        return Err(format!("its elements of {size} bytes are only {stride} apart").into());
    }
    let length = count
        .checked_sub(1)
        .map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size));
    Ok(within(
        view,
        offset.get()..offset.get().saturating_add(length),
        "buffer view",
    )?
    .chunks(stride))
}
