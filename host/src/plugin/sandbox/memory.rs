//! One budget for all of an instance's memories and tables.

use wasmtime::ResourceLimiter;

use super::Fault;

pub struct Budget {
    limit: usize,
    used: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: 0 }
    }

    /// Traps rather than refuses: a plugin that carried on short of memory might answer wrongly.
    fn spend(&mut self, bytes: usize) -> wasmtime::Result<bool> {
        self.used = self.used.saturating_add(bytes);
        if self.used > self.limit { Err(Fault::Memory(self.limit).into()) } else { Ok(true) }
    }
}

impl ResourceLimiter for Budget {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.spend(desired.saturating_sub(current))
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.spend(desired.saturating_sub(current).saturating_mul(size_of::<usize>()))
    }

    fn instances(&self) -> usize {
        128
    }

    fn tables(&self) -> usize {
        32
    }

    fn memories(&self) -> usize {
        4
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memories_and_tables_share_the_limit() {
        let mut budget = Budget::new(1000);
        assert!(budget.memory_growing(0, 300, None).unwrap());
        assert!(budget.memory_growing(300, 500, None).unwrap());
        assert!(budget.memory_growing(0, 500, None).unwrap());
        assert_eq!(Fault::from(budget.table_growing(0, 1, None).unwrap_err()), Fault::Memory(1000));
    }
}
