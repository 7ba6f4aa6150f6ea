//! Arrays of numbers, through the buffer protocol, which needs no NumPy.

use std::slice;

use pyo3::{buffer::PyUntypedBuffer, prelude::*};

use crate::number::{Fault, from_float};

/// A one-dimensional buffer of integers or floats. While it lives, its memory stays in place.
pub(crate) struct Array {
    buffer: PyUntypedBuffer,
    element: Element,
    swapped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Signed,
    Unsigned,
    Float,
    Bool,
}

impl Array {
    /// `None` if `object` is no such buffer, and has to be read item by item.
    pub(crate) fn of(object: &Bound<'_, PyAny>) -> Option<Self> {
        let buffer = PyUntypedBuffer::get(object).ok()?;
        let (swapped, code) = match *buffer.format().to_bytes() {
            [code] | [b'@' | b'=' | b'^', code] => (false, code),
            [b'<', code] => (cfg!(target_endian = "big"), code),
            [b'>' | b'!', code] => (cfg!(target_endian = "little"), code),
            _ => return None,
        };
        let element = match (code, buffer.item_size()) {
            (b'b' | b'h' | b'i' | b'l' | b'q' | b'n', 1 | 2 | 4 | 8) => Element::Signed,
            (b'B' | b'H' | b'I' | b'L' | b'Q' | b'N', 1 | 2 | 4 | 8) => Element::Unsigned,
            (b'f' | b'd', 4 | 8) => Element::Float,
            (b'?', 1) => Element::Bool,
            _ => return None,
        };
        let flat = buffer.dimensions() == 1 && buffer.suboffsets().is_none();
        flat.then_some(Self { buffer, element, swapped })
    }

    pub(crate) fn len(&self) -> usize {
        self.buffer.shape()[0]
    }

    /// Whether [`lend`](Self::lend) gives the right values, with no copy made.
    pub(crate) fn can_lend(&self) -> bool {
        self.lend().is_some_and(|values| {
            self.element == Element::Signed || values.iter().fold(0, |bits, it| bits | it) >= 0
        })
    }

    /// The memory itself, if it is laid out as a slice of 64-bit integers.
    pub(crate) fn lend(&self) -> Option<&[i64]> {
        let start = self.buffer.buf_ptr().cast::<i64>();
        let fits = matches!(self.element, Element::Signed | Element::Unsigned)
            && self.buffer.item_size() == size_of::<i64>()
            && self.buffer.is_c_contiguous()
            && !self.swapped
            && start.is_aligned()
            && !start.is_null();
        // SAFETY: the exporter keeps these bytes allocated until the buffer is released, and any
        // bits are a valid i64. That nobody writes to them meanwhile is the Python caller's promise,
        // as it is to NumPy; docs/python.md says what holds when it is broken.
        fits.then(|| unsafe { slice::from_raw_parts(start, self.len()) })
    }

    /// Appends the values that follow those in `out`, up to index `end` or the first fault.
    pub(crate) fn convert(&self, out: &mut Vec<i64>, end: usize) -> Result<(), Fault> {
        use Element::{Bool, Float, Signed, Unsigned};
        match (self.element, self.buffer.item_size()) {
            (Bool, _) => self.each(out, end, |_: [u8; 1]| Err(Fault::Bool)),
            (Signed, 1) => self.each(out, end, |it| Ok(i8::from_ne_bytes(it).into())),
            (Signed, 2) => self.each(out, end, |it| Ok(i16::from_ne_bytes(it).into())),
            (Signed, 4) => self.each(out, end, |it| Ok(i32::from_ne_bytes(it).into())),
            (Signed, _) => self.each(out, end, |it| Ok(i64::from_ne_bytes(it))),
            (Unsigned, 1) => self.each(out, end, |it| Ok(u8::from_ne_bytes(it).into())),
            (Unsigned, 2) => self.each(out, end, |it| Ok(u16::from_ne_bytes(it).into())),
            (Unsigned, 4) => self.each(out, end, |it| Ok(u32::from_ne_bytes(it).into())),
            (Unsigned, _) => self.each(out, end, |it| {
                u64::from_ne_bytes(it).try_into().map_err(|_| Fault::OutOfRange)
            }),
            (Float, 4) => self.each(out, end, |it| from_float(f32::from_ne_bytes(it).into(), 4)),
            (Float, _) => self.each(out, end, |it| from_float(f64::from_ne_bytes(it), 8)),
        }
    }

    fn each<const SIZE: usize>(
        &self,
        out: &mut Vec<i64>,
        end: usize,
        value: impl Fn([u8; SIZE]) -> Result<i64, Fault>,
    ) -> Result<(), Fault> {
        assert!(SIZE == self.buffer.item_size() && end <= self.len());
        let (start, stride) =
            (self.buffer.buf_ptr().cast::<[u8; SIZE]>(), self.buffer.strides()[0]);
        for index in out.len()..end {
            // SAFETY: the buffer protocol puts an item of this size there, and bytes have no
            // alignment to keep.
            let mut bytes = unsafe { start.byte_offset(index as isize * stride).read() };
            if self.swapped {
                bytes.reverse();
            }
            out.push(value(bytes)?);
        }
        Ok(())
    }
}
