//! TABLESAMPLE. A sample of buckets is a filter (`SemanticAnalyzer.genSamplePredicate`). No other changes a size.

use super::binder::Binder;
use super::failure::Binding;
use super::scope::Scope;
use crate::base::Span;
use crate::catalog::DataType;
use crate::hql::ast::Sample;
use crate::plan::expr::Expr;
use crate::plan::expr::Function::{self, BitAnd, Equal, Hash, Minus, Mod};
use crate::plan::expr::eval::fold;
use crate::plan::logical::{Node, Op};

impl Binder<'_> {
    pub(super) fn sample_test(
        &mut self,
        sample: &Sample,
        node: &Node,
        scope: &Scope,
        span: Span,
    ) -> Binding<Option<Expr>> {
        let (Sample::Bucket { number, out_of, on }, Op::Scan(scan)) = (sample, &node.op) else { return Ok(None) };
        let own = scan.table.storage.bucket_columns.iter().filter(|_| on.is_empty());
        let mut hashed = own.map(|name| Ok(scope.require(None, name, span)?.into())).collect::<Binding<Vec<Expr>>>()?;
        for expr in on {
            hashed.push(self.plain_expr(expr, scope)?);
        }
        let call = |function: Function, args| fold(Expr::Call(function, args, DataType::Int));
        let positive = call(BitAnd, vec![call(Hash, hashed), Expr::int(i32::MAX.into())]);
        let bucket = call(Mod, vec![positive, self.plain_expr(out_of, scope)?]);
        let wanted = call(Minus, vec![self.plain_expr(number, scope)?, Expr::int(1)]);
        Ok(Some(Expr::test(Equal, vec![bucket, wanted])))
    }
}
