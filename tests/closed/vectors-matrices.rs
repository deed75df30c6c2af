type Matrix = Vec<Vec<i64>>;

fn multiply(a: &Matrix, b: &Matrix) -> Matrix {
    let n = a.len();
    let mut product = vec![vec![0; n]; n];
    for i in 0..n {
        for j in 0..n {
            for k in 0..n {
                product[i][j] = (product[i][j] + a[i][k] * b[k][j]) % 10_007;
            }
        }
    }
    product
}

pub fn f() -> u64 {
    let n = 100;
    let start: Matrix = (0..n)
        .map(|i| (0..n).map(|j| (i * j + i + 1) % 17).collect())
        .collect();
    let mut matrix = start.clone();
    for _ in 0..6 {
        matrix = multiply(&matrix, &start);
    }
    (0..matrix.len()).map(|i| matrix[i][i] as u64).sum()
}
