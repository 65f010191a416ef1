//! How binding fails.

use crate::base::Span;
use crate::hql::Problem;
use crate::plan::Failure;

pub type Binding<T> = Result<T, Failure>;

pub fn invalid(span: Span, message: impl Into<String>) -> Failure {
    Failure::Invalid(Problem::new(span, message))
}
