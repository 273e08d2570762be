//! Each program of the tutorial prints what the page says. `build.rs` reads them from it.

use std::cell::RefCell;

thread_local! {
    static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Stands in for the standard one in the programs.
macro_rules! println {
    ($($words:tt)*) => {
        crate::PRINTED.with_borrow_mut(|printed| *printed += &(format!($($words)*) + "\n"))
    };
}

macro_rules! program {
    ($name:ident, $output:literal, $($code:item)*) => {
        // The first program already imports all that the last needs.
        #[allow(unused_imports, dead_code)]
        mod $name {
            $($code)*

            #[test]
            fn prints_what_the_page_says() {
                main().unwrap();
                assert_eq!(crate::PRINTED.take(), $output);
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));
