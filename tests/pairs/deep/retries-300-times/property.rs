pub fn inputs() -> impl Strategy<Value = Vec<bool>> {
    any::<Vec<bool>>()
}

pub fn call(answers: Vec<bool>) -> String {
    let mut calls = 0;
    let result = retry(|| {
        calls += 1;
        answers.get(calls - 1) == Some(&true)
    });
    format!("{result} after {calls}")
}
