//! Lessons, quizzes and the classroom. Each module may import only from those listed before it.

pub mod quiz;

pub mod lesson;

pub mod classroom;

pub mod publish;
