# Two choices of two make four candidates, all scored on the same folds.
data = read_csv("titanic.csv")
features = choice(["Sex"], ["Sex", category("Pclass"), "Age"])
target = binary("Survived")
cv = RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=0)

model = nn.Sequential(nn.LazyLinear(choice(2, 32)), nn.ReLU(), nn.LazyLinear(1))
optimizer = Adam(lr=0.02)
epochs = 40
batch_size = None
scoring = ["roc_auc", "accuracy"]
