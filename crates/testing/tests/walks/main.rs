//! The walker on the obstacle course, in junkyards and in the built-in level.

mod course;
mod routes;
mod sailing;
mod soak;
mod throng;
