//! Filters on partitions that are not there yet.
