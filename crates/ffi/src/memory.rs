//! Reads and writes the caller's memory, whose structs may be shorter or longer than ours.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use crate::call::{Failure, Outcome, SUREFOOT_ERROR_NULL, SUREFOOT_ERROR_TOO_SMALL};

/// The sizes that a growing struct may claim. Any other is a field that was never set.
const SIZES: RangeInclusive<usize> = 8..=1024;

/// A type that crosses the boundary. Its default fills the fields that a shorter struct lacks.
///
/// # Safety
/// It has no padding, and any bits are a value of it.
pub(crate) unsafe trait Layout: Copy + Default + 'static {
    /// Whether it begins with its size, as a `u32`.
    const GROWS: bool = false;

    /// The bits of its padding. An input's must be 0, so that they can be given a meaning later.
    fn reserved(&self) -> u32 {
        0
    }
}

macro_rules! numbers {
    ($($Type:ty),+) => {$(
        // SAFETY: it holds only numbers.
        unsafe impl Layout for $Type {}
    )+};
}

numbers!(u8, u32, i32, u64, f32, f64, [f64; 3]);

/// A type that C passes in.
pub(crate) trait Input: Layout {
    type Rust;

    fn check(self) -> Outcome<Self::Rust>;
}

/// An enum of the library, which in C is a family of constants.
pub(crate) trait Choice: Sized {
    fn from_c(value: u32, name: &str) -> Outcome<Self>;

    fn to_c(self) -> u32;
}

/// Builders that a flag asks for.
pub(crate) trait WithIf: Sized {
    #[inline]
    fn with_if(self, flag: u32, build: impl FnOnce(Self) -> Self) -> Self {
        if flag != 0 { build(self) } else { self }
    }
}

impl<T> WithIf for T {}

#[inline]
pub(crate) fn checked<C: Input>(value: C) -> Outcome<C::Rust> {
    match value.reserved() {
        0 => value.check(),
        set => Err(Failure::invalid(format!(
            "reserved must be 0, but is {set}"
        ))),
    }
}

/// Refuses an array that cannot be there.
fn require<T>(pointer: *const T, count: usize, stride: usize, name: &str) -> Outcome {
    if count > 0 && pointer.is_null() {
        return Err(Failure::new(SUREFOOT_ERROR_NULL, format!("{name} is null")));
    }
    match count.checked_mul(stride).map(isize::try_from) {
        Some(Ok(_)) => Ok(()),
        _ => Err(Failure::invalid(format!("{name} cannot be {count} long"))),
    }
}

/// The bytes from one element of the caller's array to the next.
unsafe fn stride<C: Layout>(pointer: *const C, count: usize, name: &str) -> Outcome<usize> {
    require(pointer, count, size_of::<C>(), name)?;
    if !C::GROWS || count == 0 {
        return Ok(size_of::<C>());
    }
    let size = pointer.cast::<u32>().read_unaligned() as usize;
    if !SIZES.contains(&size) || !size.is_multiple_of(4) {
        return Err(Failure::invalid(format!(
            "the size field of {name} must be the struct's size in bytes, such as {}, but is {size}",
            size_of::<C>()
        )));
    }
    require(pointer, count, size, name)?;
    Ok(size)
}

pub(crate) unsafe fn slice<'a, C: Layout>(
    pointer: *const C,
    count: usize,
    name: &str,
) -> Outcome<&'a [C]> {
    require(pointer, count, size_of::<C>(), name)?;
    if count == 0 {
        return Ok(&[]);
    }
    if !pointer.is_aligned() {
        return Err(Failure::invalid(format!("{name} is not aligned")));
    }
    Ok(std::slice::from_raw_parts(pointer, count))
}

/// The values of an array with gaps, at any alignment.
pub(crate) unsafe fn strided<C: Copy>(
    pointer: *const C,
    count: usize,
    stride: usize,
    name: &str,
) -> Outcome<impl Iterator<Item = C>> {
    require(pointer, count, stride, name)?;
    Ok((0..count).map(move |index| pointer.byte_add(index * stride).read_unaligned()))
}

/// An array of inputs, whose pointer and size have been checked.
pub(crate) struct Inputs<C> {
    start: *const C,
    stride: usize,
    count: usize,
    name: &'static str,
}

impl<C: Input> Inputs<C> {
    pub(crate) unsafe fn new(start: *const C, count: usize, name: &'static str) -> Outcome<Self> {
        let stride = stride(start, count, name)?;
        Ok(Self {
            start,
            stride,
            count,
            name,
        })
    }

    pub(crate) fn first(&self) -> Outcome<C::Rust> {
        self.read(0)
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn all(&self) -> Outcome<Vec<C::Rust>> {
        let mut values = Vec::new();
        self.read_into(&mut values)?;
        Ok(values)
    }

    /// Replaces the contents of `values`.
    pub(crate) fn read_into(&self, values: &mut Vec<C::Rust>) -> Outcome {
        values.clear();
        values.reserve(self.count);
        if self.stride == size_of::<C>() {
            for index in 0..self.count {
                // SAFETY: `new` was promised `count` elements.
                let value = unsafe { self.start.add(index).read_unaligned() };
                values.push(checked(value).map_err(|e| e.at(self.name, index))?);
            }
        } else {
            for index in 0..self.count {
                values.push(self.read(index).map_err(|e| e.at(self.name, index))?);
            }
        }
        Ok(())
    }

    #[inline]
    fn read(&self, index: usize) -> Outcome<C::Rust> {
        assert!(index < self.count);
        // SAFETY: `new` was promised `count` elements of `stride` bytes.
        let value = unsafe {
            let element = self.start.byte_add(index * self.stride);
            if self.stride == size_of::<C>() {
                element.read_unaligned()
            } else {
                self.resized(element.cast())?
            }
        };
        checked(value)
    }

    #[cold]
    unsafe fn resized(&self, element: *const u8) -> Outcome<C> {
        let bytes = std::slice::from_raw_parts(element, self.stride);
        let (known, unknown) = bytes.split_at(self.stride.min(size_of::<C>()));
        if unknown.iter().any(|&byte| byte != 0) {
            return Err(Failure::invalid(format!(
                "{} sets a field past byte {}, which this version of the library does not know",
                self.name,
                known.len()
            )));
        }
        let mut value = C::default();
        std::ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut value).cast(), known.len());
        Ok(value)
    }
}

/// The place for an array of outputs, whose pointer and size have been checked.
pub(crate) struct Outputs<C> {
    start: *mut u8,
    stride: usize,
    count: usize,
    element: PhantomData<C>,
}

impl<C: Layout> Outputs<C> {
    pub(crate) unsafe fn new(start: *mut C, count: usize, name: &str) -> Outcome<Self> {
        Ok(Self {
            stride: stride(start, count, name)?,
            start: start.cast(),
            count,
            element: PhantomData,
        })
    }

    pub(crate) fn put(self, value: impl Into<C>) {
        self.fill([value]);
    }

    #[inline]
    pub(crate) fn fill(self, values: impl IntoIterator<Item = impl Into<C>>) {
        if self.stride != size_of::<C>() {
            return self.fill_resized(values);
        }
        for (index, value) in (0..self.count).zip(values) {
            // SAFETY: `new` was promised `count` elements.
            unsafe {
                let element = self.start.cast::<C>().add(index);
                element.write_unaligned(value.into());
                if C::GROWS {
                    element.cast::<u32>().write_unaligned(size_of::<C>() as u32);
                }
            }
        }
    }

    #[cold]
    fn fill_resized(self, values: impl IntoIterator<Item = impl Into<C>>) {
        let known = self.stride.min(size_of::<C>());
        for (index, value) in (0..self.count).zip(values) {
            let value: C = value.into();
            // SAFETY: `new` was promised `count` elements of `stride` bytes. Only a struct that
            // begins with its size can have another stride than ours.
            unsafe {
                let element = self.start.add(index * self.stride);
                element.write_bytes(0, self.stride);
                element.copy_from_nonoverlapping((&raw const value).cast(), known);
                element.cast::<u32>().write_unaligned(self.stride as u32);
            }
        }
    }
}

/// The places for a list and its length.
pub(crate) struct Listing<C>(Outputs<C>, Outputs<u32>);

impl<C: Layout> Listing<C> {
    pub(crate) unsafe fn new(buffer: *mut C, capacity: u32, count: *mut u32) -> Outcome<Self> {
        Ok(Self(
            Outputs::new(buffer, capacity as usize, "buffer")?,
            out!(count),
        ))
    }

    /// Tells the length, and writes the list if it fits.
    pub(crate) fn fill(self, values: impl ExactSizeIterator<Item = C>) -> Outcome {
        let (needed, capacity) = (values.len(), self.0.count);
        self.1.put(u32::try_from(needed).unwrap_or(u32::MAX));
        if needed > capacity {
            let message = format!("capacity must be at least {needed}, but is {capacity}");
            return Err(Failure::new(SUREFOOT_ERROR_TOO_SMALL, message));
        }
        self.0.fill(values);
        Ok(())
    }
}
