# A real table. Each fold fills missing ages from its own training rows.
data = read_csv("titanic.csv")
features = [category("Pclass"), category("Sex"), number("Age", fill="mean"), "SibSp", "Fare"]
target = binary("Survived")

# Stratified: every fold gets the same share of survivors.
cv = StratifiedKFold(n_splits=5, shuffle=True, random_state=42)

model = nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, 1))
optimizer = Adam(lr=0.01)
epochs = 20
batch_size = 128
scoring = ["accuracy", "roc_auc", "log_loss"]
