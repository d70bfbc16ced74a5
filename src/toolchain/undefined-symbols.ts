// Symbols that clang's device code may name, and that its headers leave undefined.

export const ALLOCATOR = /^_Z(?:n[wa]|d[la])/;
/** nvcc has no `nothrow` form for the device either. */
export const ALIGNED_ALLOCATOR = /^_Z(?:n[wa]|d[la])\w+St11align_val_t$/;

/** The group is the kind of virtual function. */
export const VIRTUAL_PLACEHOLDER = /^__cxa_(pure|deleted)_virtual$/;

/** Declared without a body. One of the groups is the name in the source. */
export const BODILESS_SYMBOL = /^(?:_ZL\d(nanf?)PKc|(__nv_(?:bswap\d+|isGridConstant))_impl)$/;
