from .clusters import Clusters as Clusters
from .dense import Embedder as Embedder
from .dense import WordVectors as WordVectors
from .storage import load as load
from .storage import load_clusters as load_clusters
from .storage import save as save
