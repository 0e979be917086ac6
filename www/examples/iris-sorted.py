# This file lists one species after another. Look at the class strip
# below: what can a model know about its validation flowers?
data = read_csv("iris.csv")
target = "species"
cv = KFold(n_splits=3)

model = nn.Sequential(nn.Linear(4, 8), nn.Tanh(), nn.Linear(8, 3))
optimizer = SGD(lr=0.1, momentum=0.9)
epochs = 100
batch_size = None
scoring = ["accuracy", "log_loss"]
