//! A student's own project.

pub mod new;
