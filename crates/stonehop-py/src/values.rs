//! Whatever Python holds a river or a route in, as `&[i64]`.

use std::panic::{self, AssertUnwindSafe};

use pyo3::{
    exceptions::{PyRuntimeError, PyTypeError, PyValueError},
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyByteArray, PyBytes, PyDict, PyList, PyMapping, PyString, PyTuple, PyType},
};
use stonehop::{Error, Options, Puzzle};

use crate::{array::Array, call, conversion::Conversion};

pub(crate) enum Values {
    Copied(Vec<i64>),
    /// The caller's own memory, and the object that exports it.
    Lent(Array, Py<PyAny>),
}

impl Values {
    /// Reads the argument called `name`, which holds stones of `puzzle`.
    pub(crate) fn read(object: &Bound<'_, PyAny>, name: &str, puzzle: Puzzle) -> PyResult<Self> {
        let mut copy = Conversion { values: Vec::new(), name, puzzle };
        if let Ok(list) = object.cast_exact::<PyList>() {
            copy.list(list)?;
        } else if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            copy.tuple(tuple)?;
        } else {
            let object = flat_and_ordered(object, name)?;
            match Array::of(&object) {
                Some(array) if array.can_lend() => return Ok(Self::Lent(array, object.unbind())),
                Some(array) => copy.array(object.py(), &array)?,
                None => copy.iterable(&object)?,
            }
        }
        Ok(Self::Copied(copy.values))
    }

    /// The same values, safe from later changes to the caller's array.
    pub(crate) fn into_copy(self, py: Python<'_>, name: &str, puzzle: Puzzle) -> PyResult<Self> {
        let Self::Lent(array, _) = self else { return Ok(self) };
        let mut copy = Conversion { values: Vec::new(), name, puzzle };
        copy.array(py, &array)?;
        Ok(Self::Copied(copy.values))
    }

    pub(crate) fn as_slice(&self) -> &[i64] {
        match self {
            Self::Copied(values) => values,
            Self::Lent(array, _) => array.lend().expect("its layout has been checked"),
        }
    }

    /// Runs a fast solver on the values, without the GIL unless they are few.
    pub(crate) fn work<T: Send>(
        &self,
        py: Python<'_>,
        puzzle: Puzzle,
        solver: impl FnOnce(&[i64], &Options) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        // Up to these sizes the work takes microseconds, and getting the GIL back may take 5 ms.
        let few = match puzzle {
            Puzzle::Frog => 256,
            Puzzle::Jump => 1 << 16,
        };
        let values = self.as_slice();
        let work = || match values.len() <= few {
            true => solver(values, &Options::default()).map_err(call::exception),
            false => call::solve(py, |options| solver(values, options)),
        };
        match self {
            Self::Copied(_) => work(),
            Self::Lent(..) => panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
                Err(PyRuntimeError::new_err("the solver failed; was the array changed meanwhile?"))
            }),
        }
    }
}

/// Refuses what would be misread if it were iterated, and finds the array inside a pandas Series.
fn flat_and_ordered<'py>(object: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static SET: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    let refuse = |help: &str| {
        let what = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("{name} must be a sequence of numbers, not {what}{help}")))
    };
    if object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
    {
        return refuse("; parse the text first");
    }
    let to_array = object.getattr_opt(intern!(py, "__array__"))?;
    if to_array.is_none() {
        let iterates = object.hasattr(intern!(py, "__iter__"))? || object.hasattr("__getitem__")?;
        if !iterates || object.is_instance_of::<PyMapping>() {
            return refuse("");
        }
        if object.is_instance(SET.import(py, "collections.abc", "Set")?)? {
            return refuse(", which has no order; use sorted()");
        }
    } else if is_masked(object)? {
        return Err(PyValueError::new_err(format!("{name} has masked or missing values")));
    }
    let object = to_array.map_or_else(|| Ok(object.clone()), |to_array| to_array.call0())?;
    match object.getattr_opt(intern!(py, "ndim"))? {
        Some(ndim) if ndim.ne(1)? => Err(PyTypeError::new_err(format!(
            "{name} must be flat, with 1 dimension, but it has {ndim} dimensions"
        ))),
        _ => Ok(object),
    }
}

/// A masked array exports the numbers under its mask as if they were there.
fn is_masked(array: &Bound<'_, PyAny>) -> PyResult<bool> {
    static MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let py = array.py();
    match MODULES.import(py, "sys", "modules")?.get_item(intern!(py, "numpy.ma"))? {
        Some(ma) => ma.call_method1(intern!(py, "is_masked"), (array,))?.is_truthy(),
        None => Ok(false),
    }
}
