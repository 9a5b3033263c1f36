//! Prints the path of each program named, after fetching it if need be.

fn main() {
    for program in std::env::args().skip(1) {
        println!("{}", testbed::tools::find(&program).display());
    }
}
