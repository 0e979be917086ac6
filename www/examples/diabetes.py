# The target is a number, so this is regression. Three repeats make the mean more stable.
data = read_csv("diabetes.csv")
target = "progression"
cv = RepeatedKFold(n_splits=5, n_repeats=3, random_state=42)

model = nn.Sequential(nn.LazyLinear(8), nn.GELU(), nn.LazyLinear(1))
optimizer = AdamW(lr=0.01, weight_decay=0.1)
epochs = 15
batch_size = 64
scoring = ["r2", "mean_absolute_error", "root_mean_squared_error"]
