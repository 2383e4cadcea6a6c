//! The lines of a binary file, in any encoding that the engine reads.

use std::io::{self, BufReader, Read};

use nebuta::protocol;
use pyo3::prelude::*;

/// Python does the waiting, and so notices Ctrl-C.
pub struct File(pub Py<PyAny>);

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes: Vec<u8> = Python::attach(|py| self.0.bind(py).call_method1("read1", (buffer.len(),))?.extract())?;
        bytes.as_slice().read(buffer)
    }
}

#[pyclass(module = "nebuta._native")]
pub struct Lines(protocol::Lines<BufReader<File>>);

#[pymethods]
impl Lines {
    #[new]
    fn new(file: Py<PyAny>) -> Self {
        Self(protocol::Lines::new(BufReader::new(File(file)), usize::MAX))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<String>> {
        Ok(self.0.next().transpose()?.map(|line| line.text().into()))
    }
}
