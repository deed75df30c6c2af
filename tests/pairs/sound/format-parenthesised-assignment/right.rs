fn f() -> String {
    String::from("21")
}
